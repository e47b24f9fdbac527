#!/usr/bin/env bash
# Times each feature through the CLI and the window, on small and large inputs. Exits with 1 if a target
# is missed. --quick shrinks the large inputs and runs everything once, to check the tool itself.
# shellcheck source=tools/common.sh
. "$(dirname "$0")/common.sh"

export repeats=3 many_devices=64 many_runs=10000 large_dump_kb=10000
case ${1-} in
'') ;;
--quick) repeats=1 many_devices=4 many_runs=100 large_dump_kb=100 ;;
*) refuse_option "$1" ;;
esac

need build window pocl test
configure -Dgui=true -Dtests=true
compile

make_scratch
export scratch BUILD_DIR=$build
with_display "$root/tools/timings/measure.sh"
