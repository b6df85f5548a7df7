// The table of commands, from which the help and the manual page are made too.
#include "tools/cli/commands/commands.h"

#include <string.h>

const Command commands[] = {
    {"build", "INPUT...",
     FOR_OUTPUT | FOR_BUILD | FOR_SOURCE | FOR_IMAGES | FOR_REPEATING | FOR_STATISTICS | FOR_COMPILING, build_command,
     "compile a program to an image",
     "The extension given to -o picks the format: .hex, .uf2, .elf, .bin or .s. Without -o the image\n"
     "is NAME.hex, or NAME.uf2 for a handheld, named after the last file or the project's folder.\n"
     "A failed build leaves an existing file as it was.\n",
     "thumbc build heart.ts --board microbit-v1 -o heart.hex"},
    {"flash", "INPUT...", FOR_DRIVE | FOR_SOURCE | FOR_IMAGES | FOR_REPEATING | FOR_COMPILING, flash_command,
     "build a program for the board that is plugged in, and copy it there",
     "The board's drive tells which board it is. If the board refuses the file, this says why.\n",
     "thumbc flash game.png"},
    {"monitor", "[INPUT...]", FOR_PORT | FOR_DRIVE | FOR_COMPILING, monitor_command,
     "show what a board prints on its serial port",
     "Lines that you type go to the board. Given the program that was flashed, with the same options,\n"
     "it turns a panic line into a stack trace.\n",
     "thumbc monitor my-game"},
    {"run", "INPUT... | IMAGE",
     FOR_IMAGES | FOR_REPEATING | FOR_RUNNING | FOR_WATCHING | FOR_PEER | FOR_TABLES | FOR_STATISTICS | FOR_COMPILING,
     run_command, "build a program if needed, then run it in the emulator",
     "The program's console goes to standard output, and all else to standard error.\n",
     "thumbc run my-game --for 5000 --screenshot game.png"},
    {"check", "INPUT...", FOR_REPEATING | FOR_COMPILING, check_command, "report a program's errors, and write nothing",
     "", "thumbc check my-game --json"},
    {"init", "microbit|arcade [DIR]", 0, init_command, "start a project, in the current folder or in DIR", "",
     "thumbc init arcade my-game"},
    {"import", "SOURCE", FOR_OUTPUT | FOR_FETCHING, import_command, "unpack a saved or published project into a folder",
     "SOURCE is a .hex, .uf2, .png or .mkcd file, a share link, or github:OWNER/NAME#TAG. Without -o the\n"
     "folder is named after it. Nothing is overwritten.\n",
     "thumbc import game.png -o my-game"},
    {"add", "EXTENSION [DIR]", FOR_TARGET | FOR_FETCHING, add_command, "make a project depend on an extension",
     "EXTENSION is a package of the target, the name of an approved extension, OWNER/NAME on GitHub, a\n"
     "link to a repository or a share, or a folder. A repository without a #TAG gets its latest release.\n",
     "thumbc add neopixel"},
    {"install", "[DIR]", FOR_TARGET | FOR_FETCHING, install_command,
     "copy a project's packages into pxt_modules, for a code editor",
     "It writes a tsconfig.json too, if there is none, so that the editor completes MakeCode's names.\n",
     "thumbc install my-game"},
    {"test", "PATH...", FOR_TEST | FOR_RUNNING | FOR_PEER | FOR_COMPILING, test_command,
     "run the test programs in files and folders",
     "A test is a .ts file, or a project's main.ts, that says in comments what must happen:\n"
     "  // prints: TEXT      the next line of output (or all of it in NAME.out beside the file)\n"
     "  // panics: CODE TEXT the run ends in this panic, and the report holds TEXT, if given\n"
     "  // traces: EVENT     this comes next among the events that --trace lists, after a range such as 500..520 if "
     "given\n"
     "  // input: LINE       a line of an input script, such as `500 click A`\n"
     "  // error: TEXT       compiling fails here, with a message that holds TEXT\n"
     "  // warning: TEXT     compiling warns here\n"
     "  // options: WORDS    options and more inputs for this test, with paths from its folder\n"
     "  // skip: WORDS       what --thorough leaves out: -O0, --stress-gc, --assert-facts or a board\n"
     "With `// options: --peer FILE` that program runs on a second board. Its events are traced as `peer EVENT`.\n",
     "thumbc test tests --junit results.xml"},
    {"size", "INPUT...", FOR_SIZE | FOR_TABLES | FOR_COMPILING, size_command, "show where a program's flash and RAM go",
     "The first table adds up to the image. It works on a program that is too large to build, too.\n",
     "thumbc size my-game --why Math.sin"},
    {"explain", "INPUT...", FOR_EXPLAIN | FOR_FUNCTION | FOR_COMPILING, explain_command,
     "say how each member is reached, and why a number in a loop is not raw",
     "The dearest forms come first, each with the code that forced it:\n"
     "  generic  looked up at run time, or called through a wrapper that pads the arguments\n"
     "  thunk    through a routine that sites share, which saves flash and costs a call\n"
     "  exact    the target is chosen at run time, and entered with no wrapper\n"
     "  direct   a known field or function\n"
     "  removed  no code is left\n"
     "  tagged   arithmetic that tests what its operands are, and may allocate its result\n",
     "thumbc explain my-game --function Ship.move"},
    {"panic", "INPUT...", FOR_PANIC | FOR_COMPILING, panic_command,
     "turn the panic line that a board printed into words and a stack trace",
     "Give the same inputs and options that the flashed image was built with.\n",
     "thumbc panic my-game --line 'panic 989 pc=1a2c lr=1b01 3=1c05'"},
    {"asm", "INPUT... | IMAGE", FOR_IMAGES | FOR_FUNCTION | FOR_STATISTICS | FOR_COMPILING, asm_command,
     "show a program's assembly, or disassemble an image", "", "thumbc asm game.ts --function Ship.move"},
    {"ir", "INPUT...", FOR_IR | FOR_COMPILING, ir_command, "show the intermediate form after each pass",
     "The last stage, `count`, shows each member's sites and the dispatch chosen from them.\n",
     "thumbc ir game.ts --after count"},
    {"report", "INPUT...", FOR_OUTPUT | FOR_REPORT | FOR_RUNNING | FOR_COMPILING, report_command,
     "run a program, and write a page that shows its sizes and its profile",
     "The page needs nothing beside it. It has a treemap of flash, RAM and cycles, and each function's\n"
     "source beside its assembly. Without -o it is report.html; without --for the run ends by 5000 ms.\n",
     "thumbc report my-game --for 10000 -o report.html"},
    {"help", "[COMMAND | boards | optimisations | manual]", 0, help_command,
     "describe a command, list the boards or the optimisations, or write the manual page", "", "thumbc help run"},
};

const int command_count = COUNT(commands);

const Command *find_command(const char *name) {
    for (int i = 0; i < command_count; i++)
        if (strcmp(commands[i].name, name) == 0) return &commands[i];
    return NULL;
}
