;; Calls Python below many empty stack frames. On Linux, Chromium records the innermost 100 frames
;; of sampled allocations in 1% of processes (GWP-ASan). On a suspendable stack with fewer frames,
;; it reads out of bounds and the process crashes.
(module
  (import "pyodide" "apply"
    (func $apply (param externref i32 externref i32 externref i32 i32) (result externref)))

  ;; The arguments are passed in globals, as a copy in every frame would use a tenth of the stack.
  (global $callee (mut i32) (i32.const 0))
  (global $args (mut externref) (ref.null extern))
  (global $positionalCount (mut i32) (i32.const 0))
  (global $keywordNames (mut externref) (ref.null extern))
  (global $keywordCount (mut i32) (i32.const 0))
  (global $errorAddress (mut i32) (i32.const 0))

  (func $recurse (param $depth i32) (result externref)
    (if (result externref) (local.get $depth)
      (then (call $recurse (i32.sub (local.get $depth) (i32.const 1))))
      (else
        (call $apply (ref.null extern) (global.get $callee) (global.get $args)
          (global.get $positionalCount) (global.get $keywordNames) (global.get $keywordCount) (global.get $errorAddress)))))

  (func (export "apply") (param i32 externref i32 externref i32 i32) (result externref)
    (global.set $callee (local.get 0))
    (global.set $args (local.get 1))
    (global.set $positionalCount (local.get 2))
    (global.set $keywordNames (local.get 3))
    (global.set $keywordCount (local.get 4))
    (global.set $errorAddress (local.get 5))
    ;; V8 may inline eight calls into one frame.
    (call $recurse (i32.const 800))))
