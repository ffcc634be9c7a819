;; CPython checks for signals in every loop iteration, and in every `str()` of a number. Calling
;; JavaScript for each check would slow it by a third, so this forwards only every Nth check.
(module
  ;; Returns the signal to raise, or 0, and the number of checks until the next poll.
  (import "timeSlices" "pollSignal" (func $pollSignal (result i32 i32)))
  (global $remaining (mut i32) (i32.const 1))
  (func (export "checkSignals") (result i32)
    (global.set $remaining (i32.sub (global.get $remaining) (i32.const 1)))
    (if (global.get $remaining) (then (return (i32.const 0))))
    (call $pollSignal)
    (global.set $remaining)))
