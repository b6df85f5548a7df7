#error the runtime has these natives, so this file is never compiled
