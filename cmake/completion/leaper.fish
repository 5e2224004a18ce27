# Completion for fish. The program knows its own words; where it offers none, fish offers files.

function __leaper_offers
    set -l words (commandline --tokenize --cut-at-cursor --current-process)
    set -l typed (commandline --cut-at-cursor --current-token | string unescape)
    set -l program (string replace --regex '^~/' "$HOME/" -- $words[1])
    set -e words[1]
    command -q $program; and command $program --complete $words "$typed" 2>/dev/null
end

complete --command leaper --no-files --condition '__leaper_offers | string length --quiet' --arguments '(__leaper_offers)'
