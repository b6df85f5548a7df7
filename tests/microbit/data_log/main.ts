// Rows, columns and timestamps, by the rules of CODAL's MicroBitLog.cpp.
// options: --makecode ../../../build/node_modules/pxt-microbit --board microbit-v2
const cell = datalogger.createCV
const show = (first: number, count: number) => console.log(JSON.stringify(datalogger.getRows(first, count)))

datalogger.includeTimestamp(FlashLogTimeStampFormat.None)  // traces: drive remounted
datalogger.setColumnTitles("lap", "speed")
datalogger.log(cell("speed", 2.5), cell("lap", 1))
datalogger.log(cell("a,b", "x,y\n-->\t°"))
show(0, 2)  // prints: "lap,speed\n1,2.5"
show(2, 9)  // prints: "lap,speed,a_b\n,,x_y_____°\n"
show(1, 1)  // prints: "1,2.5"
show(5, 1)  // prints: ""
console.log([0, 3, 4, 5].map(first => datalogger.getNumberOfRows(first)).join())  // prints: 4,1,0,0

// The time is the first column of a new log, and otherwise the last.
datalogger.deleteLog()
datalogger.includeTimestamp(FlashLogTimeStampFormat.Minutes)
basic.pause(6300 - control.millis())
datalogger.log(cell("x", 1))
datalogger.includeTimestamp(FlashLogTimeStampFormat.Hours)
datalogger.mirrorToSerial(true)
datalogger.log(cell("x", 2))
// prints: Time (minutes),x,Time (hours)
// prints: ,2,0.00
datalogger.mirrorToSerial(false)
show(0, 2)  // prints: "Time (minutes),x\n0.10,1"

// Rows from several fibers stay apart.
datalogger.includeTimestamp(FlashLogTimeStampFormat.None)
datalogger.deleteLog()
for (const name of ["p", "q", "r"]) control.inBackground(() => datalogger.log(cell("one", name), cell("two", name)))
basic.pause(100)
show(0, 9)  // prints: "one,two\np,p\nq,q\nr,r\n"
