package dev.interlock.check.internal.program;

import dev.interlock.check.internal.code.Site;
import dev.interlock.internal.Text;
import dev.interlock.internal.lock.Ranking;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An Interlock lock, as the expressions that create it declare it. Where its options cannot be
 * read, it counts as both brief and re-entrant, which raises no alarm.
 *
 * @param ranking its order, if it has one that could be read
 * @param valueType the class of its first value, or {@link #UNMODIFIABLE}; empty if unknown
 * @param sites where it is created
 */
public record DeclaredLock(
    String name,
    @Nullable Ranking ranking,
    boolean readWrite,
    boolean brief,
    boolean reentrant,
    String valueType,
    List<Site> sites)
    implements LockId {
  /** Stands for the class of a collection that cannot be changed. */
  public static final String UNMODIFIABLE = "unmodifiable";

  @Override
  public String label() {
    return Text.quoted(name);
  }

  @Override
  public Object node() {
    return name;
  }

  /** Returns whether the declared order forbids waiting for {@code wanted} under this lock. */
  public boolean forbids(DeclaredLock wanted) {
    return ranking != null && ranking.equals(wanted.ranking) && ranking.forbids(name, wanted.name);
  }
}
