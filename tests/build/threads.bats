#!/usr/bin/env bats
# The pipeline's host threads, checked without a GPU. tests/threads holds the stand-in runtime.

load helpers

@test "the pipeline's threads neither race nor deadlock, by any route, on a stand-in runtime" {
    needToolkit
    write empty.c 'int main(void) { return 0; }'
    bareProject 'SOURCES += empty.c' 'CONFIG += sanitizer sanitize_thread'
    { "$QMAKE" && make && ./app; } || skip "ThreadSanitizer does not run here"
    PROJECT=threads.pro SOURCE=$ROOT/tests/threads build
    exits 0 timeout 300 "$BUILD/threads"
    occurs 3 verified
}
