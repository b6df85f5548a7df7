// The facts of operators on strings. A string is known exactly or not at all.
#pragma once

#include "compiler/ir/ir.h"

// Of String(value), of left + right as strings, and of typeof.
Fact string_fact(Names *names, Fact value);
Fact concatenation_fact(Names *names, Fact left, Fact right);
Fact type_name_fact(Names *names, Fact value);

Fact string_length_fact(Fact text);
Fact code_unit_fact(Fact text, Fact index, bool in_bounds);

// The kinds for which typeof gives the name.
Kinds kinds_of_type_name(const Name *name);

// Any string that is put together from pieces of these values' text, and from ASCII.
Fact text_made_of(Fact values);
