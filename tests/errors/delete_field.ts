// tsc refuses no line: for thumbc, an instance's layout is fixed.
class Ship { shield?: number }
delete new Ship().shield  // error: cannot delete a field of class 'Ship'
