// tsc refuses no line: for thumbc, a member needs a name that an iface table can hold.
class Pair { 0 = "first" }  // error: a class's member cannot have a number for its name
