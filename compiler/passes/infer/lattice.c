// The lattice of facts: joins, restrictions and widening.
//
// Sets are interned and their unions remembered, so joining the same two again costs one lookup.
#include "compiler/passes/infer/lattice.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/ir/program.h"

// A set that grows one site at a time costs the square of its size.
enum { SITE_SET_LIMIT = 512 };

// Of the sites gathered, which are in order.
static const SiteSet *intern_set(SiteSets *sets) {
    int count = sets->gathered.count;
    size_t size = (size_t)count * sizeof(Site *);
    sets->gathered.count = 0;
    uint64_t hash = 0;
    for (int i = 0; i < count; i++) hash = hash_word(hash, (uint64_t)sets->gathered.items[i]->id + 1);
    SiteSet *first = table_find(&sets->by_hash, hash);
    for (const SiteSet *set = first; set; set = set->same_hash)
        if (set->count == count && (!count || memcmp(set->sites, sets->gathered.items, size) == 0)) return set;
    SiteSet *set = arena_allocate(sets->arena, sizeof(SiteSet) + size);
    *set = (SiteSet){.same_hash = first, .id = sets->count++, .count = count};
    for (int i = 0; i < count; i++) set->kinds |= kinds_of_class((set->sites[i] = sets->gathered.items[i])->class);
    table_insert(sets->scratch, &sets->by_hash, hash, set);
    return set;
}

Fact fact_of_site(SiteSets *sets, const Site *site) {
    PUSH(sets->scratch, sets->gathered, site);
    return (Fact){.kinds = kinds_of_class(site->class), .sites = intern_set(sets)};
}

static int compare_sites(const void *first, const void *second) {
    return (*(const Site *const *)first)->id - (*(const Site *const *)second)->id;
}

bool has_site(const SiteSet *set, const Site *site) {
    return bsearch(&site, set->sites, (size_t)set->count, sizeof(Site *), compare_sites);
}

static const SiteSet *unite(SiteSets *sets, const SiteSet *first, const SiteSet *second) {
    if (first == second) return first;
    if (!first || !second || !sets) return NULL;
    uint64_t key = pair_key((uint32_t)MIN(first->id, second->id), (uint32_t)MAX(first->id, second->id));
    const SiteSet *set = table_find(&sets->unions, key);
    if (!set) {
        for (int i = 0, j = 0; i < first->count || j < second->count;) {
            int order = i == first->count ? 1 : j == second->count ? -1 : first->sites[i]->id - second->sites[j]->id;
            PUSH(sets->scratch, sets->gathered, order <= 0 ? first->sites[i] : second->sites[j]);
            i += order <= 0;
            j += order >= 0;
        }
        table_insert(sets->scratch, &sets->unions, key, (void *)(set = intern_set(sets)));
    }
    return set->count > SITE_SET_LIMIT ? NULL : set;
}

Fact join_facts(SiteSets *sets, Fact first, Fact second) {
    Kinds shared = first.kinds & second.kinds;
    Fact joined = first;
    joined.kinds |= second.kinds;
    if (may_be(second, KINDS_RANGED)) {
        joined.low = shared & KINDS_RANGED ? MIN(first.low, second.low) : second.low;
        joined.high = shared & KINDS_RANGED ? MAX(first.high, second.high) : second.high;
    }
    if (may_be(second, KIND_STRING)) {
        joined.text = shared & KIND_STRING && first.text != second.text ? NULL : second.text;
        joined.is_literal = second.is_literal && (first.is_literal || !(shared & KIND_STRING));
        joined.is_ascii = second.is_ascii && (first.is_ascii || !(shared & KIND_STRING));
    }
    if (may_be(second, KINDS_TRACKED))
        joined.sites = may_be(first, KINDS_TRACKED) ? unite(sets, first.sites, second.sites) : second.sites;
    return joined;
}

bool are_same_facts(Fact first, Fact second) {
    return first.kinds == second.kinds && first.low == second.low && first.high == second.high &&
           first.is_literal == second.is_literal && first.is_ascii == second.is_ascii && first.text == second.text &&
           first.sites == second.sites;
}

// A site is kept if it has one of the kinds and, where there is a class, is or is not an instance of it.
typedef struct Filter {
    Kinds kinds;
    const Class *class;
    bool is_instance;
} Filter;

static Fact filter_sites(SiteSets *sets, Fact fact, Filter filter) {
    int question = filter.class ? -2 * filter.class->index - filter.is_instance : (int)(filter.kinds & KINDS_TRACKED);
    uint64_t key = pair_key((uint32_t)fact.sites->id, (uint32_t)question);
    const SiteSet *kept = table_find(&sets->subsets, key);
    if (!kept) {
        for (int i = 0; i < fact.sites->count; i++) {
            const Site *site = fact.sites->sites[i];
            if (filter.class ? is_subclass(site->class, filter.class) == filter.is_instance
                             : kinds_of_class(site->class) & filter.kinds)
                PUSH(sets->scratch, sets->gathered, site);
        }
        table_insert(sets->scratch, &sets->subsets, key, (void *)(kept = intern_set(sets)));
    }
    fact.sites = kept;
    return fact_without(fact, KINDS_TRACKED & ~kept->kinds);
}

Fact restrict_to_kinds(SiteSets *sets, Fact fact, Kinds kinds) {
    fact = fact_within(fact, kinds);
    return fact.sites && fact.sites->kinds & ~kinds ? filter_sites(sets, fact, (Filter){.kinds = kinds}) : fact;
}

Fact restrict_to_class(SiteSets *sets, Fact fact, const Class *class, bool is_instance) {
    Kinds kinds = kinds_of_class(class);
    if (is_instance || kinds != KIND_INSTANCE) fact = restrict_to_kinds(sets, fact, is_instance ? kinds : ~kinds);
    if (kinds != KIND_INSTANCE || !fact.sites) return fact;
    return filter_sites(sets, fact, (Filter){.class = class, .is_instance = is_instance});
}

// The limits of the representations, and below them some room for a product or two.
static double threshold_above(double bound, bool is_whole) {
    static const double thresholds[] = {-1,        0,          0xff,  0xffff, 0xfffff, 0x1p24, SMALL_INTEGER_MAX,
                                        INT32_MAX, UINT32_MAX, 0x1p53};
    for (int i = 0; i < COUNT(thresholds) && (is_whole || thresholds[i] <= 0); i++)
        if (bound <= thresholds[i]) return thresholds[i];
    return INFINITY;
}

Fact widen_fact(Fact old, Fact grown) {
    if (!may_be(old, KINDS_RANGED)) return grown;
    bool is_whole = !may_be(grown, KIND_FRACTION);
    if (grown.high > old.high) grown.high = threshold_above(grown.high, is_whole);
    // Mirrored as two's complement is.
    if (grown.low < old.low) grown.low = fmin(grown.low, -1 - threshold_above(-1 - grown.low, is_whole));
    return grown;
}
