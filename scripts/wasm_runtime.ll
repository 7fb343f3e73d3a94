; All that numba's code needs from outside, in LLVM's language so that no C compiler is needed.
; build_wasm.py fills in the constants of kernel/wasm.py.

; Arrays are taken one after another from the free memory, and all are let go when the call ends.
@free = internal global i32 0
@is_full = internal global i1 false

define void @begin(i32 %free) {
  store i32 %free, ptr @free
  store i1 false, ptr @is_full
  ret void
}

define i32 @end(i32 %status) {
  %is_full = load i1, ptr @is_full
  %told = select i1 %is_full, i32 $OUT_OF_MEMORY, i32 %status
  ret i32 %told
}

; Given null, numba's code returns at once with an error.
define ptr @NRT_MemInfo_alloc_aligned(i64 %size, i32 %alignment) {
  %free = load i32, ptr @free
  %past = add i32 %free, $ALIGNMENT
  %start = and i32 %past, -$ALIGNMENT
  %room = call i32 @llvm.usub.sat.i32(i32 $MEMORY, i32 %start)
  %wide_room = zext i32 %room to i64
  %fits = icmp ult i64 %size, %wide_room
  br i1 %fits, label %take, label %refuse
take:
  %narrow_size = trunc i64 %size to i32
  %stop = add i32 %start, %narrow_size
  store i32 %stop, ptr @free
  %data = inttoptr i32 %start to ptr
  ret ptr %data
refuse:
  store i1 true, ptr @is_full
  ret ptr null
}

; So an array's owner is just its data, and no reference needs counting.
define ptr @NRT_MemInfo_data_fast(ptr %owner) { ret ptr %owner }
define void @NRT_incref(ptr %owner) { ret void }
define void @NRT_decref(ptr %owner) { ret void }

; e^x = 2^k * e^r, with r between -0.35 and 0.35. The series is summed in doubles, so the float is
; nearly always the closest one, as the C library's is.
define float @expf(float %given) {
  %is_low = fcmp olt float %given, -200.0
  %raised = select i1 %is_low, float -200.0, float %given
  %is_high = fcmp ogt float %raised, 200.0
  %bounded = select i1 %is_high, float 200.0, float %raised
  %x = fpext float %bounded to double
  %halvings = fmul double %x, 1.4426950408889634
  %k = call double @llvm.rint.f64(double %halvings)
  %whole = fmul double %k, 0.6931471805599453
  %r = fsub double %x, %whole
  %r2 = fmul double %r, %r
  %r4 = fmul double %r2, %r2
  %r8 = fmul double %r4, %r4
  ; The coefficients are 1/n!. Summing in pairs lets the processor work on several at once.
  %terms0 = call double @line(double 1.0, double 1.0, double %r)
  %terms2 = call double @line(double 0.5, double 1.6666666666666666e-01, double %r)
  %terms4 = call double @line(double 4.1666666666666664e-02, double 8.333333333333333e-03, double %r)
  %terms6 = call double @line(double 1.388888888888889e-03, double 1.984126984126984e-04, double %r)
  %terms8 = call double @line(double 2.48015873015873e-05, double 2.7557319223985893e-06, double %r)
  %low = call double @line(double %terms0, double %terms2, double %r2)
  %middle = call double @line(double %terms4, double %terms6, double %r2)
  %high = call double @line(double %terms8, double 2.755731922398589e-07, double %r2)
  %most = call double @line(double %low, double %middle, double %r4)
  %series = call double @line(double %most, double %high, double %r8)
  %exponent = call i64 @llvm.fptosi.sat.i64.f64(double %k)
  %biased = add i64 %exponent, 1023
  %bits = shl i64 %biased, 52
  %power = bitcast i64 %bits to double
  %result = fmul double %series, %power
  %rounded = fptrunc double %result to float
  ret float %rounded
}

define double @line(double %start, double %slope, double %x) {
  %rise = fmul double %slope, %x
  %sum = fadd double %start, %rise
  ret double %sum
}

declare i32 @llvm.usub.sat.i32(i32, i32)
declare double @llvm.rint.f64(double)
declare i64 @llvm.fptosi.sat.i64.f64(double)
