package dev.interlock.benchmarks.harness;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * One line of a table in {@code docs/performance.md}: a figure, usually beside a peer's, and
 * perhaps a target.
 *
 * <pre>{@code
 * Row.of("`Mutex`, guard", Jmh.of(MutexBenchmark.class, "guard").time())
 *     .beside("`ReentrantLock`", Jmh.of(MutexBenchmark.class, "reentrantLock").time())
 *     .target(Target.timesAtMost(2))
 * }</pre>
 */
public final class Row {
  /** What marks a missed target in a cell. */
  public static final String MISSED = "**missed**";

  private record Peer(String title, Figure figure) {}

  private final String title;
  private final Figure own;
  private final @Nullable Peer peer;
  private final @Nullable Target target;
  private final int since;

  private Row(String title, Figure own, @Nullable Peer peer, @Nullable Target target, int since) {
    this.title = title;
    this.own = own;
    this.peer = peer;
    this.target = target;
    this.since = since;
  }

  /** Starts a row. Titles are Markdown. */
  public static Row of(String title, Figure figure) {
    return new Row(title, figure, null, null, 0);
  }

  /** Compares with a peer, measured in the same run and the same unit. */
  public Row beside(String peerTitle, Figure figure) {
    if (figure.unit() != own.unit()) {
      throw new IllegalArgumentException(title + " and " + peerTitle + " differ in their units");
    }
    return new Row(title, own, new Peer(peerTitle, figure), target, since);
  }

  /** Marks the row met or missed. */
  public Row target(Target wanted) {
    if (wanted.needsPeer() && peer == null) {
      throw new IllegalArgumentException(title + " needs its peer before this target");
    }
    return new Row(title, own, peer, wanted, since);
  }

  /** Leaves the row out on a JDK older than this. */
  public Row since(int feature) {
    return new Row(title, own, peer, target, feature);
  }

  public boolean runsOn(int feature) {
    return feature >= since;
  }

  /** Returns the cells that say which row this is: the case, the peer and the target. */
  public List<String> heading() {
    return List.of(
        title, peer == null ? "" : peer.title, target == null ? "" : target.describe(own.unit()));
  }

  /** Returns the cell for one JDK, such as {@code 9.10 ns / 5.10 ns = 1.78x, met}. */
  public String cell(ToDoubleFunction<Figure> values) {
    double value = values.applyAsDouble(own);
    double peerValue = peer == null ? Double.NaN : values.applyAsDouble(peer.figure);
    String text = show(own, values);
    if (peer != null) {
      text += " / " + show(peer.figure, values) + compare(value, peerValue);
    }
    if (target != null) {
      text += ", " + (target.isMet(own.unit(), value, peerValue) ? "met" : MISSED);
    }
    return text;
  }

  private static String show(Figure figure, ToDoubleFunction<Figure> values) {
    String text = figure.unit().format(values.applyAsDouble(figure));
    Figure aside = figure.aside();
    return aside == null || values.applyAsDouble(aside) < 1
        ? text
        : text + " (" + show(aside, values) + ")";
  }

  private String compare(double value, double peerValue) {
    if (target != null && target.isDifference()) {
      return (value >= peerValue ? " = +" : " = ") + own.unit().format(value - peerValue);
    }
    double cost = own.unit().cost(value, peerValue);
    return cost < 1 && own.unit().isSpeed()
        ? String.format(Locale.ROOT, " = %,.1fx faster", 1 / cost)
        : String.format(Locale.ROOT, " = %,.2fx", cost);
  }
}
