// All of the user's program is in a static library, from which a linker takes only what is needed.
