;; Takes the place of all that QuickJS imports, so that it reaches nothing outside but two functions on text.
;; scripts/meter.ts puts it into the module. machine.cpp is the other side.

;; Gives the host a request, and gets the length of the answer.
(import "host" "ask" (func $ask (param i32 i32) (result i32)))
;; Has the host write that answer, or the text that an entry was called with.
(import "host" "take" (func $take (param i32)))

(global $fuel (export "fuel") (mut i32) (i32.const 0))
(global $now (mut i64) (i64.const 0))
(global $max_pages (mut i32) (i32.const 0))
;; For a handler, and for saying why one has failed.
(global $max_stack_bytes i32 (i32.const 131072))
(global $explaining_stack_bytes i32 (i32.const 196608))

;; 0                  scratch words: 8 stays empty, 16 is an argument, 24 a length
;; up to 1048560      the stack
;; 1048560            the guest's main function      ┐
;; 1048564            the pages in use               │ an image
;; from 1048576       QuickJS's data, then its heap  ┘

(func $burn (param $units i32)
  (global.set $fuel (i32.sub (global.get $fuel) (local.get $units)))
  (if (i32.lt_s (global.get $fuel) (i32.const 0)) (then unreachable)))

(func $copy (param i32 i32 i32)
  (call $burn (i32.shr_u (local.get 2) (i32.const 6)))
  (memory.copy (local.get 0) (local.get 1) (local.get 2)))

(func $fill (param i32 i32 i32)
  (call $burn (i32.shr_u (local.get 2) (i32.const 6)))
  (memory.fill (local.get 0) (local.get 1) (local.get 2)))

;; A real memory cannot shrink, so what one call had used would change how the next one ends.
(func $size (result i32) (i32.load (i32.const 1048564)))

(func $grow (param $more i32) (result i32)
  (local $before i32)
  (local.set $before (call $size))
  (if (i32.gt_u (local.get $more) (i32.sub (global.get $max_pages) (local.get $before))) (then (return (i32.const -1))))
  (i32.store (i32.const 1048564) (i32.add (local.get $before) (local.get $more)))
  (local.get $before))

;; Just before the fuel is gone, QuickJS is asked to stop by itself, since it then knows the line.
(func $env.host_interrupt (result i32) (i32.lt_s (global.get $fuel) (i32.const 100000)))
(func $env.host_get_timezone_offset (param i32 i32) (result i32) (i32.const 0))
(func $env.host_promise_rejection (param i32 i32 i32))
(func $env.host_module_normalize (param i32 i32) (result i32) (i32.const 0))
(func $env.host_module_load (param i32 i32) (result i32) (i32.const 0))

(func $wasi_snapshot_preview1.clock_time_get (param i32 i64 i32) (result i32)
  (i64.store (local.get 2) (global.get $now))
  (i32.const 0))
(func $wasi_snapshot_preview1.random_get (param i32 i32) (result i32)
  (memory.fill (local.get 0) (i32.const 1) (local.get 1))
  (i32.const 0))
;; 8 is EBADF.
(func $wasi_snapshot_preview1.fd_close (param i32) (result i32) (i32.const 8))
(func $wasi_snapshot_preview1.fd_fdstat_get (param i32 i32) (result i32) (i32.const 8))
(func $wasi_snapshot_preview1.fd_seek (param i32 i64 i32 i32) (result i32) (i32.const 8))
(func $wasi_snapshot_preview1.fd_write (param i32 i32 i32 i32) (result i32) (i32.const 8))

(func $take_text (param $length i32) (result i32)
  (local $text i32)
  (local.set $text (call $malloc (i32.add (local.get $length) (i32.const 1))))
  (if (i32.eqz (local.get $text)) (then unreachable))
  (call $take (local.get $text))
  (i32.store8 (i32.add (local.get $text) (local.get $length)) (i32.const 0))
  (local.get $text))

(func $take_string (param $length i32) (result i32)
  (local $text i32)
  (call $qjs_new_string (local.tee $text (call $take_text (local.get $length))) (local.get $length))
  (call $free (local.get $text)))

;; The guest's `host(request)`, or with two arguments, `host(source, file)`, which evaluates.
(func $env.host_call (param i32 i32 i32) (param $count i32) (param $arguments i32) (result i32)
  (local $text i32)
  (local.set $text (call $qjs_get_string_len (i32.load (local.get $arguments)) (i32.const 24)))
  (if (i32.eqz (local.get $text)) (then unreachable))
  (if (result i32) (i32.eq (local.get $count) (i32.const 2))
    (then
      (call $qjs_eval (local.get $text) (i32.load (i32.const 24))
        (call $qjs_get_string (i32.load offset=4 (local.get $arguments))) (i32.const 0)))
    (else (call $take_string (call $ask (local.get $text) (i32.load (i32.const 24))))))
  (call $qjs_free_cstring (local.get $text)))

(func $apply (param $function i32) (param $argument i32) (result i32)
  (i32.store (i32.const 16) (local.get $argument))
  (call $qjs_call (local.get $function) (call $qjs_get_undefined) (i32.const 1) (i32.const 16)))

;; Before each entry. It gives zero if the memory could be had.
(func $prepare (export "prepare") (param $pages i32) (param $milliseconds f64) (result i32)
  (global.set $max_pages (local.get $pages))
  (global.set $now (i64.trunc_sat_f64_s (f64.mul (local.get $milliseconds) (f64.const 1e6))))
  (if (i32.le_u (local.get $pages) (memory.size)) (then (return (i32.const 0))))
  (i32.lt_s (memory.grow (i32.sub (local.get $pages) (memory.size))) (i32.const 0)))

;; Each entry takes a number, and gives zero unless something was thrown.

;; The text is a function that takes `host` and gives the main function.
(func $boot (export "boot") (param $length i32) (result i32)
  (local $source i32)
  (global.set $__stack_pointer (i32.const 1048560))
  (i32.store (i32.const 1048564) (i32.const 18))
  (call $_initialize)
  ;; The language's own objects, without WeakRef, performance, DOMException or atob.
  (drop (call $qjs_init2 (i32.const 0x1ff)))
  (call $qjs_set_max_stack_size (global.get $max_stack_bytes))
  (call $qjs_set_interrupt_handler (i32.const 1))
  (i32.store (i32.const 1048560)
    (call $apply
      (call $qjs_eval (local.tee $source (call $take_text (local.get $length))) (local.get $length) (i32.const 8) (i32.const 0))
      (call $qjs_new_host_function (i32.const 8) (i32.const 0) (i32.const 1))))
  (call $free (local.get $source))
  (call $qjs_is_exception (i32.load (i32.const 1048560))))

(func $run (export "run") (param $length i32) (result i32)
  (global.set $__stack_pointer (i32.const 1048560))
  (call $qjs_is_exception (call $apply (i32.load (i32.const 1048560)) (call $take_string (local.get $length)))))

;; Hands the main function what was thrown, in a list. After a trap, QuickJS's frames still stand, and so give the line.
(func $explain (export "explain") (param i32) (result i32)
  (local $list i32) (local $thrown i32)
  (local.set $thrown (if (result i32) (local.get 0) (then (call $qjs_get_exception)) (else (call $qjs_get_undefined))))
  (call $qjs_set_max_stack_size (global.get $explaining_stack_bytes))
  (drop (call $qjs_define_prop_uint32 (local.tee $list (call $qjs_new_array)) (i32.const 0) (local.get $thrown) (i32.const 7)))
  (call $qjs_is_exception (call $apply (i32.load (i32.const 1048560)) (local.get $list))))
