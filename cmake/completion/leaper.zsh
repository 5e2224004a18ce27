#compdef leaper
# Completion for zsh. The program knows its own words; where it offers none, zsh offers files.

local line program=${(Q)words[1]}
local -a whole unfinished
for line in ${(f)"$(${program/#\~\//$HOME/} --complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"}; do
  if [[ $line == *=$'\t' ]]; then
    unfinished+=(${line%$'\t'})
  else
    whole+=(${${line%$'\t'}/$'\t'/:})
  fi
done

if (($#whole + $#unfinished)); then
  _describe word whole -- unfinished -S ''
else
  compset -P '*='
  _files
fi
