# shellcheck shell=bash
# Completion for bash. The program knows its own words; where it offers none, bash offers files.

_leaper() {
  # COMP_WORDS is also split at "=" and ":", so read the line itself. The dot keeps an empty last word.
  local -a words
  # shellcheck disable=SC2162 # A backslash must escape a space here.
  IFS=$' \t' read -a words <<<"${COMP_LINE:0:COMP_POINT}."
  local typed=${words[-1]%.} offer
  words[-1]=$typed

  # Bash replaces only what follows the last "=".
  local kept=
  [[ $typed == *=* && $COMP_WORDBREAKS == *=* ]] && kept=${typed%=*}=

  COMPREPLY=()
  while IFS=$'\t' read -r offer _; do
    [[ $offer == *= ]] && compopt -o nospace
    offer=${offer#"$kept"}
    COMPREPLY+=("${offer// /\\ }")
  done < <("${1/#\~\//$HOME/}" --complete "${words[@]:1}" 2>/dev/null)
}

complete -o default -F _leaper leaper
