package dev.interlock.check.internal.effect;

import dev.interlock.check.internal.code.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * An action as one method sees it.
 *
 * @param held locks held at the action, outermost first. A summary keeps only those whose verdict
 *     depends on the caller.
 * @param guesses how many calls of the chain could also have led elsewhere
 * @param nesting how many locks the chain takes on its way
 * @param suppressed the kinds that some method of the chain suppresses, as bits
 * @param detached whether it happens in a lambda that the method only makes, and supplies with
 *     locks
 * @param needs what the method's boolean parameters must be for it to happen
 */
public record Effect(
    Action action,
    List<Hold> held,
    Chain chain,
    int guesses,
    int nesting,
    int suppressed,
    boolean detached,
    List<Condition> needs) {
  Effect with(Action other) {
    return new Effect(other, held, chain, guesses, nesting, suppressed, detached, needs);
  }

  Effect holding(List<Hold> others) {
    return new Effect(
        action, List.copyOf(others), chain, guesses, nesting, suppressed, detached, needs);
  }

  Effect needing(List<Condition> others) {
    return new Effect(action, held, chain, guesses, nesting, suppressed, detached, others);
  }

  /** Returns this effect under one more lock. */
  Effect under(Hold hold) {
    List<Hold> more = new ArrayList<>(held);
    more.add(hold);
    return new Effect(action, more, chain, guesses, nesting + 1, suppressed, detached, needs);
  }

  Effect guessing(int more) {
    return more == 0
        ? this
        : new Effect(action, held, chain, guesses + more, nesting, suppressed, detached, needs);
  }

  /** Returns an effect of the callee, already in this method's terms, as the end of this call. */
  Effect then(Effect inner) {
    List<Hold> all = new ArrayList<>(inner.detached ? List.of() : held);
    all.addAll(inner.held);
    return new Effect(
        inner.action,
        List.copyOf(all),
        chain.then(inner.chain),
        guesses + inner.guesses,
        nesting + inner.nesting,
        suppressed | inner.suppressed,
        detached || inner.detached,
        inner.needs.isEmpty()
            ? needs
            : Stream.concat(needs.stream(), inner.needs.stream()).distinct().toList());
  }
}
