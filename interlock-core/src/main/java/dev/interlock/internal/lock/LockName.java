package dev.interlock.internal.lock;

import dev.interlock.internal.Cap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * What all locks of one name, in one declared order or in none, have in common. Names are never
 * forgotten.
 */
final class LockName {
  /**
   * The cap on unranked names, and again on ranked ones, so that a flood of the first cannot disarm
   * the second.
   */
  static final int MAX_NAMES = 4096;

  static final int MAX_LENGTH = 1024;
  private static final Table RANKED = new Table();
  private static final Table UNRANKED = new Table();

  /** Stands for every name beyond the cap. Its order is not checked. */
  static final LockName OTHER = new LockName("(other)", null);

  final String text;
  final @Nullable Ranking ranking;

  /** One for each mode in use. */
  final List<LockClass> classes = new CopyOnWriteArrayList<>();

  /**
   * Whether anybody has been ready to queue for exclusive access. Until then, readers cannot block
   * each other.
   */
  volatile boolean written;

  private LockName(String text, @Nullable Ranking ranking) {
    this.text = text;
    this.ranking = ranking;
  }

  static LockName of(String text, @Nullable Ranking ranking) {
    Table table = ranking == null ? UNRANKED : RANKED;
    Object key = ranking == null ? text : new RankedName(text, ranking);
    LockName known = table.names.get(key);
    if (known != null) {
      return known;
    }
    if (ranking != null) {
      ranking.rank(text);
    }
    if (text.isBlank() || text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "A lock's name must not be blank, or longer than " + MAX_LENGTH + " characters");
    }
    return Objects.requireNonNullElse(
        table.names.computeIfAbsent(
            key, unused -> table.cap.admit() ? new LockName(text, ranking) : null),
        OTHER);
  }

  LockClass in(Mode mode) {
    LockClass known = find(mode);
    return known != null ? known : add(mode);
  }

  private @Nullable LockClass find(Mode mode) {
    for (LockClass type : classes) {
      if (type.mode == mode) {
        return type;
      }
    }
    return null;
  }

  private synchronized LockClass add(Mode mode) {
    LockClass type = find(mode);
    if (type == null) {
      type = LockClass.create(this, mode);
      classes.add(type);
    }
    return type;
  }

  /** Returns whether a declared order forbids taking {@code wanted} under this name. */
  boolean isRankedBelow(LockName wanted) {
    return ranking != null && ranking.equals(wanted.ranking) && ranking.forbids(text, wanted.text);
  }

  private record RankedName(String text, Ranking ranking) {}

  private static final class Table {
    final Map<Object, LockName> names = new ConcurrentHashMap<>();
    final Cap cap = new Cap(
        MAX_NAMES,
        "lock names. Further ones are measured together as \"(other)\", and their order is not checked. Name a"
            + " lock for its kind, such as \"account\", and not for its instance.");
  }
}
