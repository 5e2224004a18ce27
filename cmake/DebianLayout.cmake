# Rearranges the staged files where Debian differs from a plain installation.

set(share "${CPACK_TEMPORARY_DIRECTORY}/program/usr/share")
execute_process(COMMAND gzip --best --no-name "${share}/man/man1/leaper.1" COMMAND_ERROR_IS_FATAL ANY)
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
