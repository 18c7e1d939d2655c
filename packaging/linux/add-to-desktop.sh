#!/bin/sh
# Adds Fleetdesk to this user's menu, and has campaigns open in it by double click.
# It uses the program in this folder, else the one on PATH.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
program=$here/fleetdesk icon=$here/fleetdesk.svg
if [ ! -x "$program" ]; then
    program=$(command -v fleetdesk) || { echo "fleetdesk is not on PATH. Install it first." >&2; exit 1; }
    icon=$here/../../resources/icons/fleetdesk.svg
fi

install -Dm644 "$icon" "$data/icons/hicolor/scalable/apps/fleetdesk.svg"
install -Dm644 "$here/fleetdesk.xml" "$data/mime/packages/fleetdesk.xml"
mkdir -p "$data/applications"
quoted=$(printf %s "$program" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
{ grep -v '^Exec=' "$here/fleetdesk.desktop"; printf 'Exec="%s" %%f\n' "$quoted"; } > "$data/applications/fleetdesk.desktop"
update-mime-database "$data/mime"
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
echo "Fleetdesk is in your menu."
