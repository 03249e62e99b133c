# shellcheck shell=bash
# The licences of the libraries that the programs are built from, most of which ask to be passed on with them.

# crates_of PACKAGE_OPTION...: a line of name, version and licence for each crate from the registry.
crates_of() {
  cargo tree --locked --edges normal,no-proc-macro --prefix none --format '{p} {l}' "$@" |
    grep -v '^footnote' | sed 's/ (\*)$//; s/ v/ /' | grep . | LC_ALL=C sort -u
}

# licence_files NAME FOLDER: a line of digest, name and path for each licence in or just below the folder.
licence_files() {
  local file
  find "$2" -maxdepth 2 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) ! -name '*.rs' |
    while read -r file; do printf '%s\t%s\t%s\n' "$(tr -d '[:space:]' <"$file" | cksum)" "$1" "$file"; done
}

# notices PACKAGE_OPTION...: with the UI's libraries too, if the window is among the packages.
notices() {
  local name version folder digest file last='' last_file=''
  printf 'Footnote is built from these libraries. The licence files that they come with follow, each text once.\n\n'
  crates_of "$@"
  {
    crates_of "$@" | while read -r name version _; do
      for folder in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-$version"; do
        [[ ! -d $folder ]] || licence_files "$name $version" "$folder"
      done
    done
    [[ " $* " != *" footnote-desktop "* ]] || ui_npm ls --omit=dev --all --parseable | sed 1d | while read -r folder; do
      licence_files "${folder##*node_modules?} (npm)" "$folder"
    done
    echo end
  } | LC_ALL=C sort -u | while IFS=$'\t' read -r digest name file; do
    if [[ $digest != "$last" ]]; then
      [[ -z $last_file ]] || { echo && cat "$last_file"; }
      [[ -z $file ]] || printf '\n%s\n' '--------------------------------------------------------------------------------'
    fi
    echo "$name"
    last=$digest last_file=$file
  done
}
