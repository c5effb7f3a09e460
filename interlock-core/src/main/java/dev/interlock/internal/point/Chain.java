package dev.interlock.internal.point;

import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A failpoint's terms, with what is left of their counts. Its user does the locking. */
final class Chain {
  private final String text;
  private final List<Term> terms;

  Chain(String text, List<Term> terms) {
    this.text = text;
    this.terms = terms;
  }

  /** Returns the action of the first term whose modifiers all pass, or null. */
  @Nullable
  Action choose(RandomGenerator random) {
    for (Term term : terms) {
      if (term.fires(random)) {
        return term.action();
      }
    }
    return null;
  }

  /** Returns the chain as it was given. */
  @Override
  public String toString() {
    return text;
  }

  record Term(List<Modifier> modifiers, Action action) {
    boolean fires(RandomGenerator random) {
      for (Modifier modifier : modifiers) {
        if (!modifier.passes(random)) {
          return false;
        }
      }
      return true;
    }
  }

  interface Modifier {
    boolean passes(RandomGenerator random);
  }

  record Chance(double percent) implements Modifier {
    @Override
    public boolean passes(RandomGenerator random) {
      return random.nextDouble(100) < percent;
    }
  }

  static final class Count implements Modifier {
    private long left;

    Count(long left) {
      this.left = left;
    }

    @Override
    public boolean passes(RandomGenerator random) {
      if (left == 0) {
        return false;
      }
      left--;
      return true;
    }
  }
}
