(* Reduction modulo a pseudo-Mersenne number p = 2^n - c, on little-endian lists of w-bit words,
   for every word size w and limb count L.  B is 2^w.

   fold_correct       For n < w*L: if fold_condition holds, fold takes 2L words with a value below
                      4p^2 to L words with a value that is congruent modulo p and below 2p.
   fold_full_correct  For n = w*L: if fold_full_condition holds, fold_full takes any 2L words to
                      the L words of their remainder modulo p.

   Both functions follow the C++ step for step, wrapping each word and dropping each carry as it
   does, so the theorems also show that no overflow spoils the result.  They are transcriptions:
   the C++ source itself is not verified.  Check with Coq 8.16: coqc PseudoMersenne.v *)

From Coq Require Import Bool Lia List ZArith.
Import ListNotations.
Open Scope Z_scope.

Section Reduction.

Variable w : Z.
Local Notation B := (2 ^ w).

(** * Words and carry chains *)

Definition word (x : Z) := 0 <= x < B.
Definition words (count : nat) (xs : list Z) := length xs = count /\ Forall word xs.
Definition wrap (x : Z) := x mod B.
Definition high_word (x : Z) := wrap (x / B).
Definition weight (i : nat) := B ^ Z.of_nat i.

Fixpoint value (xs : list Z) : Z :=
  match xs with [] => 0 | x :: rest => x + B * value rest end.

Fixpoint to_words (count : nat) (x : Z) : list Z :=
  match count with O => [] | S rest => wrap x :: to_words rest (x / B) end.

(* xs[from .. to) *)
Definition slice (xs : list Z) (from to : nat) := firstn (to - from) (skipn from xs).

(* (carry, out[i]) = lo[i] + k * hi[i] + carry *)
Fixpoint row (lo hi : list Z) (k carry : Z) : list Z * Z :=
  match lo, hi with
  | x :: lo', y :: hi' =>
      let sum := x + k * y + carry in
      let (out, carry_out) := row lo' hi' k (high_word sum) in (wrap sum :: out, carry_out)
  | _, _ => ([], carry)
  end.

Fixpoint add_with_carry (xs ys : list Z) (carry : bool) : list Z * bool :=
  match xs, ys with
  | x :: xs', y :: ys' =>
      let sum := x + y + Z.b2z carry in
      let (out, carry_out) := add_with_carry xs' ys' (B <=? sum) in (wrap sum :: out, carry_out)
  | _, _ => ([], carry)
  end.

Fixpoint sub_with_borrow (xs ys : list Z) (borrow : bool) : list Z * bool :=
  match xs, ys with
  | x :: xs', y :: ys' =>
      let diff := x - y - Z.b2z borrow in
      let (out, borrow_out) := sub_with_borrow xs' ys' (diff <? 0) in (wrap diff :: out, borrow_out)
  | _, _ => ([], borrow)
  end.

(** * The two reductions *)

(* Splits the number with the words t and then t_top at g bits below the end of t. *)
Definition split_top (g : Z) (t : list Z) (t_top : Z) : list Z * Z :=
  let t_last := last t 0 in
  (removelast t ++ [t_last mod 2 ^ (w - g)],
   Z.lor (wrap (Z.shiftl t_top g)) (Z.shiftr t_last (w - g))).

(* B^L is congruent to k.  The top m limbs are reduced first, so that their overflow can enter
   as the carry into a single pass over the others. *)
Definition fold (L m : nat) (n c : Z) (z : list Z) : list Z :=
  let g := w * Z.of_nat L - n in
  let k := wrap (c * 2 ^ g) in
  let (t, t_top) := row (slice z (L - m) L) (slice z (2 * L - m) (2 * L)) k 0 in
  let (t, quotient) := split_top g t t_top in
  let carry := wrap (c * quotient) in
  let (r_low, carry) := row (slice z 0 (L - m)) (slice z L (2 * L - m)) k carry in
  let (r_high, _) := add_with_carry t (carry :: repeat 0 (m - 1)) false in
  r_low ++ r_high.

(* (4p^2 - 1) / B^(2L-m), which bounds the top m words of the input (see top_bound_eq).  Written
   without a long product or a division, which would make the examples slow to check. *)
Definition top_bound (L m : nat) (n c : Z) : Z :=
  let p := 2 ^ n - c in
  Z.shiftr (4 * (2 ^ n * p - c * p) - 1) (w * Z.of_nat (2 * L - m)).

Definition fold_condition (L m : nat) (n c : Z) : bool :=
  let g := w * Z.of_nat L - n in
  let k := c * 2 ^ g in
  let S := 2 ^ (Z.of_nat m * w - g) in
  let H := top_bound L m n c in
  (1 <=? m)%nat && (m <=? 2)%nat && (m <? L)%nat && (1 <=? g) && (g <? w) && (0 <? c)
  && (k <? B) && (c * ((weight m - 1 + k * H) / S) <? B) && (k + 2 <=? S).

Definition fold_full (L : nat) (c : Z) (z : list Z) : list Z :=
  let (r, top) := row (slice z 0 L) (slice z L (2 * L)) c 0 in
  let u := wrap (top * c) :: high_word (top * c) :: repeat 0 (L - 2) in
  let (r, carry) := add_with_carry r u false in
  let (d, borrow) := sub_with_borrow r (to_words L (weight L - c)) false in
  if Z.b2z borrow >? Z.b2z carry then r else d.

Definition fold_full_condition (L : nat) (c : Z) : bool :=
  (1 <=? w) && (2 <=? L)%nat && (0 <? c) && (c <? B).

(** * Lemmas on lists of words *)

Section Lemmas.

Hypothesis w_positive : 1 <= w.

Lemma base_positive : 0 < B.
Proof. apply Z.pow_pos_nonneg; lia. Qed.

Lemma zero_word : word 0.
Proof. pose proof base_positive; unfold word; lia. Qed.

Lemma wrap_word x : word (wrap x).
Proof. apply Z.mod_pos_bound, base_positive. Qed.

Lemma wrap_small x : word x -> wrap x = x.
Proof. apply Z.mod_small. Qed.

Lemma two_words x : 0 <= x < B * B -> wrap x + B * high_word x = x.
Proof.
  intros Hx; pose proof base_positive; unfold high_word; rewrite (wrap_small (x / B)).
  - unfold wrap; rewrite Z.mod_eq; lia.
  - split; [apply Z.div_pos | apply Z.div_lt_upper_bound]; lia.
Qed.

Lemma weight_0 : weight 0 = 1.
Proof. reflexivity. Qed.

Lemma weight_succ i : weight (S i) = B * weight i.
Proof. unfold weight; rewrite Nat2Z.inj_succ, Z.pow_succ_r; lia. Qed.

Lemma weight_add i j : weight (i + j) = weight i * weight j.
Proof. unfold weight; rewrite Nat2Z.inj_add, Z.pow_add_r; lia. Qed.

Lemma weight_bits i : weight i = 2 ^ (w * Z.of_nat i).
Proof. unfold weight; rewrite Z.pow_mul_r; lia. Qed.

Lemma weight_positive i : 0 < weight i.
Proof. apply Z.pow_pos_nonneg; [apply base_positive | lia]. Qed.

Lemma weight_monotone i j : (i <= j)%nat -> weight i <= weight j.
Proof. intros; apply Z.pow_le_mono_r; [apply base_positive | lia]. Qed.

Lemma top_bound_eq L m n c : top_bound L m n c = (4 * (2 ^ n - c) ^ 2 - 1) / weight (2 * L - m).
Proof. unfold top_bound; rewrite Z.shiftr_div_pow2, weight_bits by nia; f_equal; ring. Qed.

Lemma words_nil : words 0 [].
Proof. now split. Qed.

Lemma words_cons i x xs : word x -> words i xs -> words (S i) (x :: xs).
Proof. intros Hx [<- Hxs]; split; auto. Qed.

Lemma words_0_inv xs : words 0 xs -> xs = [].
Proof. intros [Hlength _]; now apply length_zero_iff_nil. Qed.

Lemma words_succ_inv i xs :
  words (S i) xs -> exists x rest, xs = x :: rest /\ word x /\ words i rest.
Proof.
  intros [Hlength Hxs]; destruct Hxs as [|x rest Hx Hrest]; [discriminate|].
  exists x, rest; unfold words; auto.
Qed.

Lemma words_app i j xs ys : words i xs -> words j ys -> words (i + j) (xs ++ ys).
Proof. intros [<- ?] [<- ?]; split; [apply app_length | now apply Forall_app]. Qed.

Lemma words_zeros i : words i (repeat 0 i).
Proof. induction i; [apply words_nil | now apply words_cons; [apply zero_word|]]. Qed.

Lemma value_zeros i : value (repeat 0 i) = 0.
Proof. induction i; cbn [repeat value]; lia. Qed.

Lemma value_app xs ys : value (xs ++ ys) = value xs + weight (length xs) * value ys.
Proof.
  induction xs as [|x xs IH]; cbn [app value length];
    [rewrite weight_0 | rewrite weight_succ, IH]; ring.
Qed.

Lemma value_bound {i xs} : words i xs -> 0 <= value xs < weight i.
Proof.
  intros [<- Hxs]; induction Hxs as [|x xs Hx _ IH]; cbn [value length];
    [rewrite weight_0 | rewrite weight_succ; unfold word in Hx]; nia.
Qed.

Lemma to_words_spec i : forall x,
  0 <= x < weight i -> words i (to_words i x) /\ value (to_words i x) = x.
Proof.
  pose proof base_positive; induction i as [|i IH]; intros x Hx; cbn [to_words value].
  - rewrite weight_0 in Hx; split; [apply words_nil | lia].
  - rewrite weight_succ in Hx; destruct (IH (x / B)) as [Hwords ->].
    { split; [apply Z.div_pos | apply Z.div_lt_upper_bound]; lia. }
    split; [now apply words_cons; [apply wrap_word|] | unfold wrap; rewrite Z.mod_eq; lia].
Qed.

Lemma skipn_add i j : forall xs : list Z, skipn j (skipn i xs) = skipn (i + j) xs.
Proof. induction i; intros [|x xs]; cbn [skipn Nat.add]; auto using skipn_nil. Qed.

(* Peels the next slice off the words that remain. *)
Lemma slice_spec {total z} from to count :
  words total z -> (from + count = to)%nat -> (to <= total)%nat ->
  words count (slice z from to) /\
  value (skipn from z) = value (slice z from to) + weight count * value (skipn to z).
Proof.
  intros [Hlength Hz] <- Hto; unfold slice; replace (from + count - from)%nat with count by lia.
  assert (Hcount : length (firstn count (skipn from z)) = count)
    by (rewrite firstn_length, skipn_length; lia).
  split; [split; [exact Hcount|]|].
  - rewrite <- (firstn_skipn from z), <- (firstn_skipn count (skipn from z)), !Forall_app in Hz.
    tauto.
  - rewrite <- (firstn_skipn count (skipn from z)) at 1.
    now rewrite value_app, Hcount, skipn_add.
Qed.

Lemma value_past_end {total z} : words total z -> value (skipn total z) = 0.
Proof. intros [<- _]; now rewrite skipn_all. Qed.

(** * Each chain computes its exact sum *)

Lemma row_spec i : forall {lo hi k carry out carry_out},
  row lo hi k carry = (out, carry_out) -> words i lo -> words i hi -> word k -> word carry ->
  words i out /\ word carry_out /\
  value out + weight i * carry_out = value lo + k * value hi + carry.
Proof.
  induction i as [|i IH]; intros lo hi k carry out carry_out E Hlo Hhi Hk Hcarry.
  - apply words_0_inv in Hlo, Hhi; subst; injection E as <- <-.
    rewrite weight_0; cbn [value]; auto using words_nil with zarith.
  - apply words_succ_inv in Hlo as (x & lo' & -> & Hx & Hlo), Hhi as (y & hi' & -> & Hy & Hhi).
    cbn [row] in E; destruct (row lo' hi' _ _) as [rest c] eqn:Erest; injection E as <- <-.
    destruct (IH _ _ _ _ _ _ Erest Hlo Hhi Hk (wrap_word _)) as (Hrest & Hc & Hvalue).
    assert (Hfits : 0 <= x + k * y + carry < B * B)
      by (clear - Hx Hy Hk Hcarry; unfold word in *; nia).
    apply two_words in Hfits; apply (f_equal (Z.mul B)) in Hvalue.
    split; [|split]; auto using words_cons, wrap_word.
    rewrite weight_succ; cbn [value]; lia.
Qed.

Lemma wrap_sum x : 0 <= x < 2 * B -> wrap x + B * Z.b2z (B <=? x) = x.
Proof.
  intros Hx; unfold wrap; destruct (Z.leb_spec B x); cbn [Z.b2z].
  - rewrite <- (Z.mod_unique x B 1 (x - B)); lia.
  - rewrite Z.mod_small; lia.
Qed.

Lemma wrap_difference x : - B <= x < B -> wrap x - B * Z.b2z (x <? 0) = x.
Proof.
  intros Hx; unfold wrap; destruct (Z.ltb_spec x 0); cbn [Z.b2z].
  - rewrite <- (Z.mod_unique x B (-1) (x + B)); lia.
  - rewrite Z.mod_small; lia.
Qed.

Lemma add_with_carry_spec i : forall {xs ys carry out carry_out},
  add_with_carry xs ys carry = (out, carry_out) -> words i xs -> words i ys ->
  words i out /\ value out + weight i * Z.b2z carry_out = value xs + value ys + Z.b2z carry.
Proof.
  induction i as [|i IH]; intros xs ys carry out carry_out E Hxs Hys.
  - apply words_0_inv in Hxs, Hys; subst; injection E as <- <-.
    rewrite weight_0; cbn [value]; auto using words_nil with zarith.
  - apply words_succ_inv in Hxs as (x & xs' & -> & Hx & Hxs), Hys as (y & ys' & -> & Hy & Hys).
    cbn [add_with_carry] in E; destruct (add_with_carry xs' ys' _) as [rest c] eqn:Erest.
    injection E as <- <-; destruct (IH _ _ _ _ _ Erest Hxs Hys) as (Hrest & Hvalue).
    assert (Hfits : 0 <= x + y + Z.b2z carry < 2 * B)
      by (unfold word in *; destruct carry; cbn [Z.b2z]; lia).
    apply wrap_sum in Hfits; apply (f_equal (Z.mul B)) in Hvalue.
    split; [auto using words_cons, wrap_word | rewrite weight_succ; cbn [value]; lia].
Qed.

Lemma sub_with_borrow_spec i : forall {xs ys borrow out borrow_out},
  sub_with_borrow xs ys borrow = (out, borrow_out) -> words i xs -> words i ys ->
  words i out /\ value out - weight i * Z.b2z borrow_out = value xs - value ys - Z.b2z borrow.
Proof.
  induction i as [|i IH]; intros xs ys borrow out borrow_out E Hxs Hys.
  - apply words_0_inv in Hxs, Hys; subst; injection E as <- <-.
    rewrite weight_0; cbn [value]; auto using words_nil with zarith.
  - apply words_succ_inv in Hxs as (x & xs' & -> & Hx & Hxs), Hys as (y & ys' & -> & Hy & Hys).
    cbn [sub_with_borrow] in E; destruct (sub_with_borrow xs' ys' _) as [rest b] eqn:Erest.
    injection E as <- <-; destruct (IH _ _ _ _ _ Erest Hxs Hys) as (Hrest & Hvalue).
    assert (Hfits : - B <= x - y - Z.b2z borrow < B)
      by (unfold word in *; destruct borrow; cbn [Z.b2z]; lia).
    apply wrap_difference in Hfits; apply (f_equal (Z.mul B)) in Hvalue.
    split; [auto using words_cons, wrap_word | rewrite weight_succ; cbn [value]; lia].
Qed.

(** * split_top divides by S *)

Lemma lor_disjoint a b g : 0 <= g -> 0 <= b < 2 ^ g -> Z.lor (a * 2 ^ g) b = a * 2 ^ g + b.
Proof.
  intros Hg Hb; enough (Hand : Z.land (a * 2 ^ g) b = 0)
    by now rewrite Z.add_nocarry_lxor, Z.lxor_lor.
  apply Z.bits_inj_0; intros i; rewrite Z.land_spec; destruct (Z.lt_ge_cases i g).
  - now rewrite Z.mul_pow2_bits_low.
  - rewrite <- (Z.mod_small b (2 ^ g)), Z.mod_pow2_bits_high by lia; apply andb_false_r.
Qed.

Lemma split_top_spec m {g t t_top remainder quotient} S T :
  split_top g t t_top = (remainder, quotient) ->
  (1 <= m)%nat -> 0 <= g <= w -> words m t -> word t_top ->
  S = 2 ^ (Z.of_nat m * w - g) -> T = value t + weight m * t_top -> T / S < B ->
  words m remainder /\ value remainder = T mod S /\ quotient = T / S.
Proof.
  intros E Hm Hg [Hlength Ht] Htop HS HT Hfits.
  destruct (exists_last (l := t)) as (low & x & ->); [intros ->; cbn in Hlength; lia|].
  unfold split_top in E; rewrite last_last, removelast_last in E; injection E as <- <-.
  apply Forall_app in Ht as [Hlow Hx]; apply Forall_inv in Hx.
  rewrite app_length in Hlength; cbn [length] in Hlength.
  rewrite <- Hlength, weight_add, weight_succ, weight_0, value_app in HT.
  rewrite Z.shiftl_mul_pow2, Z.shiftr_div_pow2, value_app by lia; cbn [value] in *.
  assert (Hlow_bound := value_bound (conj eq_refl Hlow)).
  assert (HG : 0 < 2 ^ g) by (apply Z.pow_pos_nonneg; lia).
  assert (HD : 0 < 2 ^ (w - g)) by (apply Z.pow_pos_nonneg; lia).
  assert (HB : B = 2 ^ (w - g) * 2 ^ g) by (rewrite <- Z.pow_add_r by lia; f_equal; lia).
  replace (2 ^ (Z.of_nat m * w - g)) with (weight (length low) * 2 ^ (w - g)) in HS
    by (rewrite weight_bits, <- Z.pow_add_r by nia; f_equal; subst m; lia).
  set (D := 2 ^ (w - g)) in *; set (W := weight (length low)) in *; unfold word in Hx, Htop.
  assert (Hmod := Z.mod_pos_bound x D HD).
  assert (Hdiv : 0 <= x / D < 2 ^ g)
    by (split; [apply Z.div_pos | apply Z.div_lt_upper_bound]; lia).
  assert (Hrange : 0 <= value low + W * (x mod D) < S) by (clear - Hmod Hlow_bound HS; nia).
  assert (Hsplit : T = S * (t_top * 2 ^ g + x / D) + (value low + W * (x mod D)))
    by (rewrite HT, HS, HB, Z.mod_eq by lia; ring).
  rewrite <- (Z.div_unique_pos _ _ _ _ Hrange Hsplit) in *.
  rewrite <- (Z.mod_unique_pos _ _ _ _ Hrange Hsplit).
  split; [|split; [ring|]].
  - rewrite <- Hlength; apply words_app; [now split | apply words_cons, words_nil].
    clear - Hmod HB HG; unfold word; nia.
  - rewrite wrap_small; [apply lor_disjoint; lia|].
    clear - Hfits Hdiv Htop; unfold word; nia.
Qed.

End Lemmas.

(** * Correctness *)

(* The bound on fold's result, in integers.  M is the weight of the top m limbs, so 2^n = M * S. *)
Lemma fold_sum_bound M S k c low high carry top :
  0 <= 2 * c <= k -> k + 2 <= S ->
  0 <= low < M -> 0 <= high < M -> 0 <= carry < M -> 0 <= top < S ->
  low + k * high + carry + M * top < 2 * (M * S - c).
Proof.
  intros; assert (k * high <= k * (M - 1)) by nia.
  assert (M * top <= M * (S - 1)) by nia.
  assert (M * (k + 2) <= M * S) by nia.
  lia.
Qed.

Theorem fold_correct L m n c z :
  let p := 2 ^ n - c in
  let r := fold L m n c z in
  fold_condition L m n c = true -> words (2 * L) z -> value z < 4 * p ^ 2 ->
  words L r /\ value r mod p = value z mod p /\ value r < 2 * p.
Proof.
  intros p r Hcondition Hz Hz_bound; subst r; unfold fold, fold_condition in *.
  set (g := w * Z.of_nat L - n) in *; set (k := c * 2 ^ g) in *.
  set (S := 2 ^ (Z.of_nat m * w - g)) in *; set (H := top_bound L m n c) in *.
  rewrite !andb_true_iff, !Nat.leb_le, Nat.ltb_lt, !Z.leb_le, !Z.ltb_lt in Hcondition.
  destruct Hcondition as [[[[[[[[Hm _] HmL] Hg] Hgw] Hc] HkB] Hcarry_fits] HkS].
  assert (Hw : 1 <= w) by lia.

  (* The constants. *)
  assert (HG : 2 <= 2 ^ g) by (apply (Z.pow_le_mono_r 2 1); lia).
  assert (Hck : 0 <= 2 * c <= k) by (clear - HG Hc; subst k; nia).
  assert (Hk : word k) by (unfold word; lia).
  assert (Hgm : g <= Z.of_nat m * w) by (clear - Hgw Hm Hw; nia).
  assert (Hweight_m : weight m = S * 2 ^ g)
    by (unfold S; rewrite weight_bits, <- Z.pow_add_r by lia; f_equal; lia).
  assert (Hp : p = weight (L - m) * S - c).
  { unfold p, S; rewrite weight_bits, <- Z.pow_add_r, Nat2Z.inj_sub by (clear - Hw Hgm HmL; nia).
    do 2 f_equal; unfold g; ring. }
  assert (HBM := weight_monotone Hw 1 (L - m) ltac:(lia)); rewrite weight_succ, weight_0 in HBM.
  assert (Hweight_top : weight (2 * L - m) = weight (L - m) * weight m * weight (L - m))
    by (rewrite <- !weight_add; f_equal; lia).
  rewrite (wrap_small k Hk).

  (* The four parts of z, from the lowest. *)
  destruct (slice_spec 0 (L - m) (L - m) Hz) as [Hz0 Ez0]; [lia..|].
  destruct (slice_spec (L - m) L m Hz) as [Hz1 Ez1]; [lia..|].
  destruct (slice_spec L (2 * L - m) (L - m) Hz) as [Hz2 Ez2]; [lia..|].
  destruct (slice_spec (2 * L - m) (2 * L) m Hz) as [Hz3 Ez3]; [lia..|].
  rewrite Ez1, Ez2, Ez3, (value_past_end Hz), skipn_O in Ez0; clear Ez1 Ez2 Ez3.
  set (z0 := slice z 0 _) in *; set (z1 := slice z (L - m) _) in *.
  set (z2 := slice z L _) in *; set (z3 := slice z (2 * L - m) _) in *.
  assert (Bz0 := value_bound Hw Hz0); assert (Bz1 := value_bound Hw Hz1).
  assert (Bz2 := value_bound Hw Hz2); assert (Bz3 := value_bound Hw Hz3).
  set (M := weight (L - m)) in *.
  assert (Hz3_H : value z3 <= H).
  { unfold H; rewrite top_bound_eq by exact Hw; fold p.
    apply Z.div_le_lower_bound; [now apply weight_positive|]; rewrite Hweight_top.
    assert (0 <= M * (value z1 + weight m * value z2))
      by (apply Z.mul_nonneg_nonneg; clear - Bz1 Bz2; nia).
    lia. }

  (* Step 1. *)
  destruct (row z1 z3 k 0) as [t t_top] eqn:E1.
  destruct (row_spec Hw m E1 Hz1 Hz3 Hk (zero_word Hw)) as (Ht & Ht_top & Et).
  set (T := value z1 + k * value z3).
  assert (HT : 0 <= T <= weight m - 1 + k * H) by (clear - Bz1 Bz3 Hz3_H Hck; unfold T; nia).
  assert (Hq : 0 <= T / S <= (weight m - 1 + k * H) / S)
    by (split; [apply Z.div_pos | apply Z.div_le_mono]; lia).
  assert (Hcarry : word (c * (T / S))) by (clear - Hq Hcarry_fits Hc; unfold word; nia).

  (* Step 2. *)
  destruct (split_top g t t_top) as [top quotient] eqn:E2.
  destruct (split_top_spec Hw m S T E2) as (Htop & Etop & ->); [auto; lia..| |].
  { clear - Hcarry Hc Hq; unfold word in Hcarry; nia. }
  rewrite (wrap_small _ Hcarry).

  (* Step 3. *)
  destruct (row z0 z2 k _) as [r_low carry] eqn:E3.
  destruct (row_spec Hw _ E3 Hz0 Hz2 Hk Hcarry) as (Hlow & Hcarry_out & Elow); fold M in Elow.

  (* Step 4.  The exact sum is below 2p, hence below B^L, so the dropped carry is zero. *)
  destruct (add_with_carry top _ false) as [r_high dropped] eqn:E4.
  destruct (add_with_carry_spec Hw m E4 Htop) as (Hhigh & Ehigh).
  { replace m with (1 + (m - 1))%nat at 1 by lia; apply words_cons; auto using words_zeros. }
  cbn [value Z.b2z] in Ehigh; rewrite value_zeros, Etop in Ehigh by exact Hw.
  set (sum := value z0 + k * value z2 + c * (T / S) + M * (T mod S)).
  assert (Hsum : sum < 2 * p).
  { rewrite Hp; unfold word in Hcarry; apply fold_sum_bound; try apply Z.mod_pos_bound; lia. }
  assert (Hr : words L (r_low ++ r_high))
    by (replace L with (L - m + m)%nat at 1 by lia; now apply words_app).
  assert (Er : value (r_low ++ r_high) + M * weight m * Z.b2z dropped = sum).
  { rewrite value_app, (proj1 Hlow); fold M; apply (f_equal (Z.mul M)) in Ehigh; unfold sum; lia. }
  assert (Hroom : 2 * p <= M * weight m).
  { assert (0 <= M * S) by (clear - Bz0 HkS Hck; nia).
    rewrite Hp, Hweight_m, Z.mul_assoc; generalize dependent (M * S); clear - HG Hc; nia. }
  assert (Br := value_bound Hw Hr).
  replace (value (r_low ++ r_high)) with sum by (destruct dropped; cbn [Z.b2z] in Er; lia).
  split; [exact Hr | split; [|exact Hsum]].
  replace (value z) with (sum + (2 ^ g * (value z2 + M * value z3) + T / S) * p).
  - now rewrite Z_mod_plus_full.
  - unfold sum; rewrite Z.mod_eq, Ez0, Hp, Hweight_m by lia; generalize (T / S); unfold T, k.
    intros; ring.
Qed.

Theorem fold_full_correct L c z :
  let p := weight L - c in
  let r := fold_full L c z in
  fold_full_condition L c = true -> words (2 * L) z ->
  words L r /\ value r = value z mod p.
Proof.
  intros p r Hcondition Hz; subst r; unfold fold_full, fold_full_condition in *; fold p.
  rewrite !andb_true_iff, Nat.leb_le, Z.leb_le, !Z.ltb_lt in Hcondition.
  destruct Hcondition as [[[Hw HL] Hc] HcB].
  assert (HBB := weight_monotone Hw 2 L HL); rewrite !weight_succ, weight_0 in HBB.
  destruct (slice_spec 0 L L Hz) as [Hlo Elo]; [lia..|].
  destruct (slice_spec L (2 * L) L Hz) as [Hhi Ehi]; [lia..|].
  rewrite Ehi, (value_past_end Hz), skipn_O in Elo; clear Ehi.
  set (lo := slice z 0 _) in *; set (hi := slice z L _) in *.
  assert (Blo := value_bound Hw Hlo); assert (Bhi := value_bound Hw Hhi).

  (* Step 1. *)
  destruct (row lo hi c 0) as [r1 top] eqn:E1.
  destruct (row_spec Hw L E1 Hlo Hhi) as (Hr1 & Htop & Er1); [unfold word; lia..|].
  assert (Br1 := value_bound Hw Hr1); unfold word in Htop.
  assert (Htop_c : top <= c) by (clear - Er1 Br1 Blo Bhi Hc; nia).

  (* Step 2.  The sum is below 2p because (c + 1)^2 <= B^L. *)
  destruct (add_with_carry r1 _ false) as [r carry] eqn:E2.
  destruct (add_with_carry_spec Hw L E2 Hr1) as (Hr & Er).
  { replace L with (2 + (L - 2))%nat at 1 by lia.
    do 2 (apply words_cons; [now apply wrap_word|]); now apply words_zeros. }
  cbn [value Z.b2z] in Er; rewrite value_zeros in Er by exact Hw.
  assert (Eu := two_words Hw (top * c) ltac:(clear - Htop Hc HcB; nia)).
  assert (Hsquare : top * c + 2 * c < weight L) by (clear - Htop_c Hc HcB HBB; nia).
  assert (Hsum : 0 <= value r1 + top * c < 2 * p) by (clear - Hsquare Br1 Htop Hc; unfold p; nia).
  replace (value z) with (value r1 + top * c + (value hi + top) * p) by (unfold p; lia).
  rewrite Z_mod_plus_full.

  (* Step 3. *)
  destruct (to_words_spec Hw L p) as [Hp Ep]; [lia|].
  destruct (sub_with_borrow r _ false) as [d borrow] eqn:E3.
  destruct (sub_with_borrow_spec Hw L E3 Hr Hp) as (Hd & Ed); rewrite Ep in Ed.
  assert (Br := value_bound Hw Hr); assert (Bd := value_bound Hw Hd).
  destruct borrow, carry; cbn [Z.b2z Z.gtb Z.compare Pos.compare Pos.compare_cont] in *;
    (split; [assumption|]).
  - apply Z.mod_unique_pos with 1; lia.
  - apply Z.mod_unique_pos with 0; lia.
  - lia.
  - apply Z.mod_unique_pos with 1; lia.
Qed.

End Reduction.

(** * The condition at its edges

   The arguments are w, L, m, n and c.  A C++ test parses these examples and compares them with
   its own condition, so keep each on one line, in this form, with decimal literals. *)

(* Primes 2^n - c. *)
Example p127_w32_m1 : fold_condition 32 4 1 127 1 = true. Proof. reflexivity. Qed.
Example p127_w32_m2 : fold_condition 32 4 2 127 1 = true. Proof. reflexivity. Qed.
Example p127_w64_m1 : fold_condition 64 2 1 127 1 = true. Proof. reflexivity. Qed.
Example p127_w64_m2 : fold_condition 64 2 2 127 1 = false. Proof. reflexivity. Qed.
Example p130_w32_m1 : fold_condition 32 5 1 130 5 = false. Proof. reflexivity. Qed.
Example p130_w32_m2 : fold_condition 32 5 2 130 5 = false. Proof. reflexivity. Qed.
Example p130_w64_m1 : fold_condition 64 3 1 130 5 = false. Proof. reflexivity. Qed.
Example p130_w64_m2 : fold_condition 64 3 2 130 5 = false. Proof. reflexivity. Qed.
Example p221_w32_m1 : fold_condition 32 7 1 221 3 = true. Proof. reflexivity. Qed.
Example p221_w32_m2 : fold_condition 32 7 2 221 3 = true. Proof. reflexivity. Qed.
Example p221_w64_m1 : fold_condition 64 4 1 221 3 = false. Proof. reflexivity. Qed.
Example p221_w64_m2 : fold_condition 64 4 2 221 3 = true. Proof. reflexivity. Qed.
Example p225_w32_m1 : fold_condition 32 8 1 225 49 = false. Proof. reflexivity. Qed.
Example p225_w32_m2 : fold_condition 32 8 2 225 49 = false. Proof. reflexivity. Qed.
Example p225_w64_m1 : fold_condition 64 4 1 225 49 = false. Proof. reflexivity. Qed.
Example p225_w64_m2 : fold_condition 64 4 2 225 49 = true. Proof. reflexivity. Qed.
Example p251_w32_m1 : fold_condition 32 8 1 251 9 = true. Proof. reflexivity. Qed.
Example p251_w32_m2 : fold_condition 32 8 2 251 9 = true. Proof. reflexivity. Qed.
Example p251_w64_m1 : fold_condition 64 4 1 251 9 = true. Proof. reflexivity. Qed.
Example p251_w64_m2 : fold_condition 64 4 2 251 9 = true. Proof. reflexivity. Qed.
Example p255_w32_m1 : fold_condition 32 8 1 255 19 = true. Proof. reflexivity. Qed.
Example p255_w32_m2 : fold_condition 32 8 2 255 19 = true. Proof. reflexivity. Qed.
Example p255_w64_m1 : fold_condition 64 4 1 255 19 = true. Proof. reflexivity. Qed.
Example p255_w64_m2 : fold_condition 64 4 2 255 19 = true. Proof. reflexivity. Qed.
Example p266_w32_m1 : fold_condition 32 9 1 266 3 = false. Proof. reflexivity. Qed.
Example p266_w32_m2 : fold_condition 32 9 2 266 3 = true. Proof. reflexivity. Qed.
Example p266_w64_m1 : fold_condition 64 5 1 266 3 = false. Proof. reflexivity. Qed.
Example p266_w64_m2 : fold_condition 64 5 2 266 3 = true. Proof. reflexivity. Qed.
Example p336_w32_m1 : fold_condition 32 11 1 336 3 = false. Proof. reflexivity. Qed.
Example p336_w32_m2 : fold_condition 32 11 2 336 3 = true. Proof. reflexivity. Qed.
Example p336_w64_m1 : fold_condition 64 6 1 336 3 = false. Proof. reflexivity. Qed.
Example p336_w64_m2 : fold_condition 64 6 2 336 3 = true. Proof. reflexivity. Qed.
Example p383_w32_m1 : fold_condition 32 12 1 383 187 = true. Proof. reflexivity. Qed.
Example p383_w32_m2 : fold_condition 32 12 2 383 187 = true. Proof. reflexivity. Qed.
Example p383_w64_m1 : fold_condition 64 6 1 383 187 = true. Proof. reflexivity. Qed.
Example p383_w64_m2 : fold_condition 64 6 2 383 187 = true. Proof. reflexivity. Qed.
Example p414_w32_m1 : fold_condition 32 13 1 414 17 = true. Proof. reflexivity. Qed.
Example p414_w32_m2 : fold_condition 32 13 2 414 17 = true. Proof. reflexivity. Qed.
Example p414_w64_m1 : fold_condition 64 7 1 414 17 = false. Proof. reflexivity. Qed.
Example p414_w64_m2 : fold_condition 64 7 2 414 17 = true. Proof. reflexivity. Qed.
Example p511_w32_m1 : fold_condition 32 16 1 511 187 = true. Proof. reflexivity. Qed.
Example p511_w32_m2 : fold_condition 32 16 2 511 187 = true. Proof. reflexivity. Qed.
Example p511_w64_m1 : fold_condition 64 8 1 511 187 = true. Proof. reflexivity. Qed.
Example p511_w64_m2 : fold_condition 64 8 2 511 187 = true. Proof. reflexivity. Qed.
Example p521_w32_m1 : fold_condition 32 17 1 521 1 = false. Proof. reflexivity. Qed.
Example p521_w32_m2 : fold_condition 32 17 2 521 1 = true. Proof. reflexivity. Qed.
Example p521_w64_m1 : fold_condition 64 9 1 521 1 = false. Proof. reflexivity. Qed.
Example p521_w64_m2 : fold_condition 64 9 2 521 1 = true. Proof. reflexivity. Qed.

(* The largest c that passes and the next one, or c = 1 where none passes. *)
Example max255_w32_m1 : fold_condition 32 8 1 255 32767 = true. Proof. reflexivity. Qed.
Example over255_w32_m1 : fold_condition 32 8 1 255 32768 = false. Proof. reflexivity. Qed.
Example max255_w32_m2 : fold_condition 32 8 2 255 32767 = true. Proof. reflexivity. Qed.
Example over255_w32_m2 : fold_condition 32 8 2 255 32768 = false. Proof. reflexivity. Qed.
Example max255_w64_m1 : fold_condition 64 4 1 255 2147483647 = true. Proof. reflexivity. Qed.
Example over255_w64_m1 : fold_condition 64 4 1 255 2147483648 = false. Proof. reflexivity. Qed.
Example max255_w64_m2 : fold_condition 64 4 2 255 2147483647 = true. Proof. reflexivity. Qed.
Example over255_w64_m2 : fold_condition 64 4 2 255 2147483648 = false. Proof. reflexivity. Qed.
Example max221_w32_m1 : fold_condition 32 7 1 221 32767 = true. Proof. reflexivity. Qed.
Example over221_w32_m1 : fold_condition 32 7 1 221 32768 = false. Proof. reflexivity. Qed.
Example max221_w32_m2 : fold_condition 32 7 2 221 32767 = true. Proof. reflexivity. Qed.
Example over221_w32_m2 : fold_condition 32 7 2 221 32768 = false. Proof. reflexivity. Qed.
Example none221_w64_m1 : fold_condition 64 4 1 221 1 = false. Proof. reflexivity. Qed.
Example max221_w64_m2 : fold_condition 64 4 2 221 506952121 = true. Proof. reflexivity. Qed.
Example over221_w64_m2 : fold_condition 64 4 2 221 506952122 = false. Proof. reflexivity. Qed.
Example none266_w32_m1 : fold_condition 32 9 1 266 1 = false. Proof. reflexivity. Qed.
Example max266_w32_m2 : fold_condition 32 9 2 266 1023 = true. Proof. reflexivity. Qed.
Example over266_w32_m2 : fold_condition 32 9 2 266 1024 = false. Proof. reflexivity. Qed.
Example none266_w64_m1 : fold_condition 64 5 1 266 1 = false. Proof. reflexivity. Qed.
Example max266_w64_m2 : fold_condition 64 5 2 266 1023 = true. Proof. reflexivity. Qed.
Example over266_w64_m2 : fold_condition 64 5 2 266 1024 = false. Proof. reflexivity. Qed.
Example none521_w32_m1 : fold_condition 32 17 1 521 1 = false. Proof. reflexivity. Qed.
Example max521_w32_m2 : fold_condition 32 17 2 521 511 = true. Proof. reflexivity. Qed.
Example over521_w32_m2 : fold_condition 32 17 2 521 512 = false. Proof. reflexivity. Qed.
Example none521_w64_m1 : fold_condition 64 9 1 521 1 = false. Proof. reflexivity. Qed.
Example max521_w64_m2 : fold_condition 64 9 2 521 511 = true. Proof. reflexivity. Qed.
Example over521_w64_m2 : fold_condition 64 9 2 521 512 = false. Proof. reflexivity. Qed.

Print Assumptions fold_correct.
Print Assumptions fold_full_correct.
