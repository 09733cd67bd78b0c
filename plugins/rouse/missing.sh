#!/bin/sh
# Run at a start in place of rouse, where that is missing. Tells the user once.
data=${CLAUDE_PLUGIN_DATA:-${PLUGIN_DATA:-$HOME/.rouse/state}}
if command -v rouse >/dev/null || ! mkdir -p "$data" 2>/dev/null || ! mkdir "$data/told-missing" 2>/dev/null; then
  exit 0
fi
echo '{"systemMessage":"The Rouse plugin does nothing until the rouse executable is on your PATH. To get it, run ./scripts/build in a clone of the repository that you added as a marketplace, and copy dist/rouse to a folder on PATH."}'
