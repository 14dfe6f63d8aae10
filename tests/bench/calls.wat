;; Three loops: one calls nothing, one a function of the cart, one the console.
(module
  (import "cartty" "ticks" (func $host (result i32)))
  (global $ticks (mut i32) (i32.const 0))
  (func $own (result i32) (global.get $ticks))
  (func (export "cart_tick"))
  (func (export "none") (param $n i32)
    (loop (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1))))))
  (func (export "own") (param $n i32)
    (loop (drop (call $own)) (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1))))))
  (func (export "host") (param $n i32)
    (loop (drop (call $host)) (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))))
