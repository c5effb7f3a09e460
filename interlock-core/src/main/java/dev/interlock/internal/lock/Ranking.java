package dev.interlock.internal.lock;

import dev.interlock.internal.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A parsed lock order. Rank zero is outermost, and peers share a rank. Equal orders have equal
 * text.
 */
public final class Ranking {
  private static final int MAX_LENGTH = 1_000_000;

  private final Map<String, Integer> ranks;
  private final String text;

  private Ranking(Map<String, Integer> ranks, String text) {
    this.ranks = ranks;
    this.text = text;
  }

  /**
   * Parses an order such as {@code a > b / c > d}.
   *
   * @throws IllegalArgumentException if it is malformed
   */
  public static Ranking parse(String order) {
    if (order.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "A lock order may have at most " + MAX_LENGTH + " characters");
    }
    if (order.contains("->")) {
      throw malformed(
          order, "the sign between ranks is >, not ->"); // Or the dash would join a name.
    }
    Map<String, Integer> ranks = new LinkedHashMap<>();
    List<String> levels = new ArrayList<>();
    String last = null;
    for (String level : order.split(">", -1)) {
      List<String> peers = new ArrayList<>();
      for (String peer : level.split("/", -1)) {
        String name = Text.trim(peer);
        if (name.isEmpty()) {
          throw malformed(
              order,
              "a name is missing"
                  + (last == null ? " at the start" : " after " + Text.excerpt(last)));
        }
        if (name.length() > LockName.MAX_LENGTH) {
          throw malformed(
              order, Text.excerpt(name) + " is longer than " + LockName.MAX_LENGTH + " characters");
        }
        if (name.chars().anyMatch(Ranking::separates)) {
          throw malformed(order, Text.excerpt(name) + " is not one name");
        }
        if (ranks.put(name, levels.size()) != null) {
          throw malformed(order, Text.excerpt(name) + " appears twice");
        }
        peers.add(name);
        last = name;
      }
      levels.add(String.join(" / ", peers));
    }
    return new Ranking(ranks, String.join(" > ", levels));
  }

  private static boolean separates(int c) {
    return Text.isGap(c) || Character.isISOControl(c) || c == '<' || c == ',';
  }

  private static IllegalArgumentException malformed(String order, String cause) {
    return new IllegalArgumentException("Bad lock order " + Text.excerpt(order) + ": " + cause
        + ". Write it outermost first, with / between peers: \"a > b / c > d\"");
  }

  /** Returns the names, outermost first. */
  public Set<String> names() {
    return Collections.unmodifiableSet(ranks.keySet());
  }

  /**
   * Returns the rank of a name.
   *
   * @throws IllegalArgumentException if the order does not have it
   */
  public int rank(String name) {
    Integer rank = ranks.get(name);
    if (rank == null) {
      throw new IllegalArgumentException("No lock " + Text.excerpt(name) + " in the order "
          + Text.excerpt(text) + ". Did you mean "
          + Text.excerpt(Text.nearest(name, ranks.keySet(), 1).get(0)) + "?");
    }
    return rank;
  }

  /** Returns whether taking {@code wanted} while holding {@code held} breaks this order. */
  public boolean forbids(String held, String wanted) {
    return rank(held) > rank(wanted);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Ranking ranking && text.equals(ranking.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
