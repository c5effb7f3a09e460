package dev.interlock.check.internal.program;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.Jdk;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.Field;
import dev.interlock.check.internal.code.Value.How;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.internal.lock.Ranking;
import dev.interlock.lock.LockOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the name, the order and the options of an Interlock lock from the code that creates it. */
public final class Declarations {
  private static final int MAX_SITES = 64;
  private static final Set<String> COLLECTIONS =
      Set.of("java/util/List", "java/util/Set", "java/util/Map");

  private final Program program;
  private final Uses uses;
  private final Paths paths;
  private final Origins origins;
  private final Map<List<Value>, Optional<DeclaredLock>> locks = new HashMap<>();
  private @Nullable Map<List<String>, List<Value>> creationsByTypes;
  private final Map<List<String>, Optional<DeclaredLock>> byTypes = new HashMap<>();
  private final Map<String, Optional<Ranking>> rankings = new HashMap<>();

  Declarations(Program program, Uses uses, Paths paths, Origins origins) {
    this.program = program;
    this.uses = uses;
    this.paths = paths;
    this.origins = origins;
  }

  /** Returns the lock that a plain value is, if all its origins agree on the name and the order. */
  public @Nullable DeclaredLock of(Value lock) {
    return locks.computeIfAbsent(origins.of(lock), this::agreed).orElse(null);
  }

  /** Returns whether any lock that a plain value can be is re-entrant, whatever its name. */
  public boolean mayBeReentrant(Value lock) {
    return origins.of(lock).stream()
        .anyMatch(origin -> behindFactory(origin) instanceof Made made
            && Api.createsLock(made.member())
            && has(made, LockOption.REENTRANT));
  }

  /**
   * Returns the lock that guards one of the program's own classes, if all that do agree. This names
   * a lock that cannot be traced, such as one out of a map.
   */
  public @Nullable DeclaredLock guarding(String lockType, String valueType) {
    if (valueType.startsWith("java/") || !program.hasCode(valueType)) {
      return null;
    }
    if (creationsByTypes == null) {
      creationsByTypes = new HashMap<>();
      for (Value creation : uses.lockCreations()) {
        Made made = (Made) creation;
        for (String type : program.ancestors(firstValue(made).type())) {
          creationsByTypes
              .computeIfAbsent(List.of(made.type(), type), key -> new ArrayList<>())
              .add(paths.plain(made));
        }
      }
    }
    List<String> types = List.of(lockType, valueType);
    List<Value> creations = creationsByTypes.getOrDefault(types, List.of());
    return byTypes.computeIfAbsent(types, key -> agreed(creations)).orElse(null);
  }

  private static Value firstValue(Made creation) {
    return creation.arguments().get(creation.member().owner().equals(Api.LOCK_ORDER) ? 2 : 1);
  }

  /** Goes from {@code computeIfAbsent} to what its lambda makes. */
  private Value behindFactory(Value origin) {
    if (origin instanceof Made call
        && Jdk.addsIfAbsent(call.member())
        && call.arguments().get(call.arguments().size() - 1) instanceof Made factory) {
      Method body = program.resolve(factory.member());
      return body == null ? origin : paths.result(body);
    }
    return origin;
  }

  private Optional<DeclaredLock> agreed(List<Value> candidates) {
    DeclaredLock all = null;
    for (Value origin : candidates) {
      DeclaredLock one = behindFactory(origin) instanceof Made made ? read(made) : null;
      if (one == null || (all != null && !sameLock(all, one))) {
        return Optional.empty();
      }
      all = all == null ? one : both(all, one);
    }
    return Optional.ofNullable(all);
  }

  private static boolean sameLock(DeclaredLock a, DeclaredLock b) {
    return a.name().equals(b.name()) && Objects.equals(a.ranking(), b.ranking());
  }

  private static DeclaredLock both(DeclaredLock a, DeclaredLock b) {
    List<Site> sites =
        Stream.concat(a.sites().stream(), b.sites().stream()).limit(MAX_SITES).toList();
    return new DeclaredLock(
        a.name(),
        a.ranking(),
        a.readWrite(),
        a.brief() || b.brief(),
        a.reentrant() || b.reentrant(),
        a.valueType(),
        sites);
  }

  private @Nullable DeclaredLock read(Made creation) {
    if (!Api.createsLock(creation.member())) {
      return null;
    }
    List<Value> arguments = creation.arguments();
    boolean ranked = creation.member().owner().equals(Api.LOCK_ORDER);
    String name = text(arguments.get(ranked ? 1 : 0));
    if (name == null) {
      return null;
    }
    Ranking ranking = ranked ? ranking(arguments.get(0)) : null;
    return new DeclaredLock(
        name,
        ranking != null && ranking.names().contains(name) ? ranking : null,
        creation.member().type().equals(Api.RW_LOCK),
        has(creation, LockOption.BRIEF),
        has(creation, LockOption.REENTRANT),
        valueType(firstValue(creation)),
        List.of(creation.site()));
  }

  private static String valueType(Value first) {
    if (first instanceof Made made && isUnmodifiable(made.member())) {
      return DeclaredLock.UNMODIFIABLE;
    }
    return first instanceof Value.Text ? "java/lang/String" : first.type();
  }

  private static boolean isUnmodifiable(Member factory) {
    return COLLECTIONS.contains(factory.owner())
        && (factory.name().startsWith("of") || factory.name().equals("copyOf"));
  }

  private @Nullable Ranking ranking(Value order) {
    Set<String> texts = new HashSet<>();
    for (Value origin : origins.of(order)) {
      String text = origin instanceof Made made && made.member().is(Api.LOCK_ORDER, "of")
          ? text(made.arguments().get(0))
          : null;
      texts.add(text == null ? "" : text);
    }
    return texts.size() == 1
        ? rankings.computeIfAbsent(texts.iterator().next(), Declarations::parse).orElse(null)
        : null;
  }

  /** A malformed order fails as soon as its class is loaded, so no rule needs to say so. */
  private static Optional<Ranking> parse(String order) {
    try {
      return Optional.of(Ranking.parse(order));
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  /** Returns the one string that a plain value can be. */
  public @Nullable String text(Value value) {
    List<Value> candidates = origins.of(value);
    return candidates.size() == 1 && candidates.get(0) instanceof Value.Text constant
        ? constant.text()
        : null;
  }

  private boolean has(Made creation, LockOption option) {
    Value options = creation.arguments().get(creation.arguments().size() - 1);
    if (!creation.member().descriptor().contains("LockOption")) {
      return false;
    }
    for (Value array : origins.of(options)) {
      if (!(array instanceof Made made) || made.how() != How.NEW) {
        return true;
      }
      for (Value element : uses.elements(array)) {
        if (!(paths.plain(element) instanceof Field constant)
            || !constant.field().owner().equals(constant.field().type())
            || constant.field().name().equals(option.name())) {
          return true;
        }
      }
    }
    return false;
  }
}
