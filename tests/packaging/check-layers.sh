#!/usr/bin/env bash
# check-layers.sh SRC: data flows one way, OpenCL stays in the worker and GTK in the window.
set -euo pipefail
cd "$1"

grep -rnE '^\s*#\s*include' --include='*.[ch]' --include='*.def' . | awk -F '[:"<>]' '
    function refuse(why) {
        printf "%s:%s: %s: %s\n", substr($1, 3), $2, $4, why
        failed = 1
    }
    BEGIN {
        count = split("model worker driver import doctor history report cli", order, " ")
        for (i = 1; i <= count; i++)
            rank[order[i]] = i
        rank["gui"] = rank["cli"]
    }
    {
        split($1, path, "/")
        split($4, header, "/")
        from = path[2]
        to = header[1]
        if (!(from in rank))
            refuse("the folder " from " has no place in the order")
        else if ($4 ~ /\.\.\//)
            refuse("name headers from src/")
        else if (to ~ /^(CL|OpenCL)$/ && from != "worker")
            refuse("only the worker calls OpenCL")
        else if (to ~ /^(gtk|gdk)$/ && from != "gui")
            refuse("only the window uses GTK")
        else if (to in rank && to != from && rank[to] >= rank[from])
            refuse(from " comes before " to ", or beside it")
        else if (to == "worker" && from != "worker" && !(from == "driver" && $4 ~ /(channel|requests?)\.h$/))
            refuse("only the driver folder sees the worker, and only its protocol")
    }
    END { exit failed }'
