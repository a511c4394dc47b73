; Carries out a Program (see program.py) on blocks of $lanes shoes, in LLVM's assembly language.
; A slot is a vector with a lane for each shoe. Lists give a slot by its offset in bytes.

%slot = type <$lanes x $number>

; Column by column from the shoes' rows into the first factor of each kind.
define internal void @read(ptr %shoes, i64 %count, i64 %kinds, i64 %degree, ptr %slots) {
entry:
  br label %kind
kind:
  %k = phi i64 [0, %entry], [%next.k, %lowered]
  %place = mul i64 %k, %degree
  %before = getelementptr %slot, ptr %slots, i64 %place
  %first = getelementptr %slot, ptr %before, i64 1
  %column = getelementptr i64, ptr %shoes, i64 %k
  br label %shoe
shoe:
  %s = phi i64 [0, %kind], [%next.s, %shoe]
  %row = mul i64 %s, %kinds
  %from = getelementptr i64, ptr %column, i64 %row
  %whole = load i64, ptr %from
  %held = $from_whole i64 %whole to $number
  %to = getelementptr $number, ptr %first, i64 %s
  store $number %held, ptr %to
  %next.s = add i64 %s, 1
  %more.s = icmp ult i64 %next.s, %count
  br i1 %more.s, label %shoe, label %filled
filled:
  %counts = load %slot, ptr %first, align 64
  %ones = load %slot, ptr %slots, align 64
  br label %factor
factor:
  %f = phi i64 [0, %filled], [%next.f, %factor]
  %left = phi %slot [%counts, %filled], [%fewer, %factor]
  %own = getelementptr %slot, ptr %first, i64 %f
  store %slot %left, ptr %own, align 64
  %fewer = $sub %slot %left, %ones
  %next.f = add i64 %f, 1
  %more.f = icmp ult i64 %next.f, %degree
  br i1 %more.f, label %factor, label %lowered
lowered:
  %next.k = add i64 %k, 1
  %more.k = icmp ult i64 %next.k, %kinds
  br i1 %more.k, label %kind, label %done
done:
  ret void
}

define internal void @multiply(ptr %products, i64 %count, ptr %slots, ptr %first) {
entry:
  %any = icmp ne i64 %count, 0
  br i1 %any, label %product, label %done
product:
  %p = phi i64 [0, %entry], [%next.p, %product]
  %at.a = getelementptr [2 x i64], ptr %products, i64 %p, i64 0
  %at.b = getelementptr [2 x i64], ptr %products, i64 %p, i64 1
  %offset.a = load i64, ptr %at.a
  %offset.b = load i64, ptr %at.b
  %slot.a = getelementptr i8, ptr %slots, i64 %offset.a
  %slot.b = getelementptr i8, ptr %slots, i64 %offset.b
  %a = load %slot, ptr %slot.a, align 64
  %b = load %slot, ptr %slot.b, align 64
  %ab = $mul %slot %a, %b
  %to = getelementptr %slot, ptr %first, i64 %p
  store %slot %ab, ptr %to, align 64
  %next.p = add i64 %p, 1
  %more.p = icmp ult i64 %next.p, %count
  br i1 %more.p, label %product, label %done
done:
  ret void
}

; Nearly all the time goes in the loop over terms: one load and two multiply-adds for each.
define internal void @add_pairs(ptr %pairs, i64 %count, ptr %offsets, ptr %coefficients, ptr %slots) {
entry:
  %any = icmp ne i64 %count, 0
  br i1 %any, label %pair, label %done
pair:
  %p = phi i64 [0, %entry], [%next.p, %summed]
  %start = phi i64 [0, %entry], [%end, %summed]
  %at.end = getelementptr [5 x i64], ptr %pairs, i64 %p, i64 4
  %end = load i64, ptr %at.end
  br label %term
term:
  %t = phi i64 [%start, %pair], [%next.t, %term]
  %sum.a = phi %slot [zeroinitializer, %pair], [%next.a, %term]
  %sum.b = phi %slot [zeroinitializer, %pair], [%next.b, %term]
  %at.offset = getelementptr i64, ptr %offsets, i64 %t
  %offset = load i64, ptr %at.offset
  %slot.half = getelementptr i8, ptr %slots, i64 %offset
  %half = load %slot, ptr %slot.half, align 64
  %at.a = getelementptr [2 x $number], ptr %coefficients, i64 %t, i64 0
  %at.b = getelementptr [2 x $number], ptr %coefficients, i64 %t, i64 1
  %coefficient.a = load <1 x $number>, ptr %at.a, align 8
  %coefficient.b = load <1 x $number>, ptr %at.b, align 8
  %all.a = shufflevector <1 x $number> %coefficient.a, <1 x $number> poison, <$lanes x i32> zeroinitializer
  %all.b = shufflevector <1 x $number> %coefficient.b, <1 x $number> poison, <$lanes x i32> zeroinitializer
  %deals.a = $mul %slot %all.a, %half
  %deals.b = $mul %slot %all.b, %half
  %next.a = $add %slot %sum.a, %deals.a
  %next.b = $add %slot %sum.b, %deals.b
  %next.t = add i64 %t, 1
  %more.t = icmp ult i64 %next.t, %end
  br i1 %more.t, label %term, label %summed
summed:
  %at.target.a = getelementptr [5 x i64], ptr %pairs, i64 %p, i64 0
  %at.weight.a = getelementptr [5 x i64], ptr %pairs, i64 %p, i64 2
  %offset.target.a = load i64, ptr %at.target.a
  %offset.weight.a = load i64, ptr %at.weight.a
  %slot.target.a = getelementptr i8, ptr %slots, i64 %offset.target.a
  %slot.weight.a = getelementptr i8, ptr %slots, i64 %offset.weight.a
  %so.far.a = load %slot, ptr %slot.target.a, align 64
  %weight.a = load %slot, ptr %slot.weight.a, align 64
  %weighted.a = $mul %slot %weight.a, %next.a
  %total.a = $add %slot %so.far.a, %weighted.a
  store %slot %total.a, ptr %slot.target.a, align 64
  %at.target.b = getelementptr [5 x i64], ptr %pairs, i64 %p, i64 1
  %at.weight.b = getelementptr [5 x i64], ptr %pairs, i64 %p, i64 3
  %offset.target.b = load i64, ptr %at.target.b
  %offset.weight.b = load i64, ptr %at.weight.b
  %slot.target.b = getelementptr i8, ptr %slots, i64 %offset.target.b
  %slot.weight.b = getelementptr i8, ptr %slots, i64 %offset.weight.b
  %so.far.b = load %slot, ptr %slot.target.b, align 64
  %weight.b = load %slot, ptr %slot.weight.b, align 64
  %weighted.b = $mul %slot %weight.b, %next.b
  %total.b = $add %slot %so.far.b, %weighted.b
  store %slot %total.b, ptr %slot.target.b, align 64
  %next.p = add i64 %p, 1
  %more.p = icmp ult i64 %next.p, %count
  br i1 %more.p, label %pair, label %done
done:
  ret void
}

; Each event's counts go to its own row of the output, and its slot is cleared for the next block.
define internal void @write(ptr %counts, i64 %events, ptr %out, i64 %stride) {
entry:
  br label %event
event:
  %e = phi i64 [0, %entry], [%next.e, %event]
  %from = getelementptr %slot, ptr %counts, i64 %e
  %count = load %slot, ptr %from, align 64
  store %slot zeroinitializer, ptr %from, align 64
  %whole = $to_whole %slot %count to <$lanes x i64>
  %row = mul i64 %e, %stride
  %to = getelementptr i64, ptr %out, i64 %row
  store <$lanes x i64> %whole, ptr %to, align 8
  %next.e = add i64 %e, 1
  %more.e = icmp ult i64 %next.e, %events
  br i1 %more.e, label %event, label %done
done:
  ret void
}

; There is at least one shoe and one event. %stride is %count, rounded up to whole blocks.
define void @evaluate(
    ptr %shoes, i64 %count, ptr %out, i64 %stride, ptr %slots, i64 %kinds, i64 %degree, i64 %events,
    ptr %products, i64 %product.count, ptr %pairs, i64 %pair.count, ptr %offsets, ptr %coefficients) {
entry:
  %factors = mul i64 %kinds, %degree
  %last.factor = getelementptr %slot, ptr %slots, i64 %factors
  %counts = getelementptr %slot, ptr %last.factor, i64 1
  %first.product = getelementptr %slot, ptr %counts, i64 %events
  br label %block
block:
  %s = phi i64 [0, %entry], [%next.s, %block]
  %left = sub i64 %count, %s
  %is.last = icmp ult i64 %left, $lanes
  %size = select i1 %is.last, i64 %left, i64 $lanes
  %row = mul i64 %s, %kinds
  %own.shoes = getelementptr i64, ptr %shoes, i64 %row
  %own.out = getelementptr i64, ptr %out, i64 %s
  call void @read(ptr %own.shoes, i64 %size, i64 %kinds, i64 %degree, ptr %slots)
  call void @multiply(ptr %products, i64 %product.count, ptr %slots, ptr %first.product)
  call void @add_pairs(ptr %pairs, i64 %pair.count, ptr %offsets, ptr %coefficients, ptr %slots)
  call void @write(ptr %counts, i64 %events, ptr %own.out, i64 %stride)
  %next.s = add i64 %s, $lanes
  %more.s = icmp ult i64 %next.s, %count
  br i1 %more.s, label %block, label %done
done:
  ret void
}
