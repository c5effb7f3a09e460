package dev.interlock.internal.point;

import dev.interlock.internal.Cap;
import dev.interlock.internal.Text;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The sites of one kind, by name. A site is declared by its point, and may be armed before that.
 */
public final class Registry<S extends Site> {
  /** The yield points. */
  public static final Registry<YieldSite> YIELD_POINTS =
      new Registry<>("yield", "yield point", YieldSite::new);

  static final Registry<FailSite> FAILPOINTS =
      new Registry<>("failpoint", "failpoint", FailSite::new);

  private static final int MAX_SITES = 250_000;
  private static final int SUGGESTED = 3;
  private static final int LISTED = 10;

  private final String catalogKind;
  private final String noun;
  private final Function<String, S> create;
  private final Map<String, S> sites = new ConcurrentHashMap<>();

  private final Cap cap;

  private Registry(String catalogKind, String noun, Function<String, S> create) {
    this.catalogKind = catalogKind;
    this.noun = noun;
    this.create = create;
    this.cap = new Cap(
        MAX_SITES,
        noun
            + " names. Further ones cannot be armed. Names are constants; tell instances apart with forInstance.");
  }

  /**
   * Returns the site of a point in the code, whose name must be well formed. Beyond the cap, that
   * is a site of its own, which nothing can arm.
   */
  public S declare(String name) {
    S site = sites.get(name);
    if (site == null || !site.declared) {
      PointNames.require(name);
      site = Objects.requireNonNullElseGet(register(name), () -> create.apply(name));
      site.declared = true;
    }
    return site;
  }

  /** Checks a name that is about to be armed; a slip may well leave it malformed. */
  void requireWellFormed(String name) {
    String problem = isDeclared(name) ? null : PointNames.problem(name);
    if (problem != null) {
      throw new IllegalArgumentException(problem + suggestion(name));
    }
  }

  /** Returns the site to arm, unless the catalog shows that there is no such thing. */
  S toArm(String name) {
    if (!isKnown(name) && Catalog.visible().covers(name)) {
      throw new IllegalArgumentException(unknown(name));
    }
    S site = register(name);
    if (site == null) {
      throw new IllegalStateException("The " + noun + " " + Text.excerpt(name)
          + " cannot be armed: " + MAX_SITES + " other names came first.");
    }
    return site;
  }

  @Nullable
  S find(String name) {
    return sites.get(name);
  }

  Collection<S> sites() {
    return sites.values();
  }

  boolean isKnown(String name) {
    return isDeclared(name) || Catalog.visible().names(catalogKind).contains(name);
  }

  /** Returns the names that are declared or in the catalog. */
  SortedSet<String> knownNames() {
    SortedSet<String> names = new TreeSet<>(Catalog.visible().names(catalogKind));
    sites.values().stream().filter(site -> site.declared).forEach(site -> names.add(site.name));
    return names;
  }

  /** Says that no site has this name, and what may have been meant. */
  String unknown(String name) {
    String text = "No " + noun + " is named " + Text.excerpt(name)
        + (Catalog.visible().covers(name) ? "." : " in the classes loaded so far.");
    Registry<?> other = this == FAILPOINTS ? YIELD_POINTS : FAILPOINTS;
    if (other.isKnown(name)) {
      return text + " That is the name of a " + other.noun + ".";
    }
    return text + suggestion(name);
  }

  private String suggestion(String name) {
    List<String> nearest = name.length() > PointNames.MAX_LENGTH
        ? List.of()
        : Text.nearest(name, knownNames(), SUGGESTED);
    return nearest.isEmpty() ? "" : " Did you mean " + join(nearest, " or ") + "?";
  }

  /** Lists the sites that were reached in an epoch or later, those most like {@code name} first. */
  String reachedSince(long epoch, String name) {
    List<String> reached = sites.values().stream()
        .filter(site -> site.wasReachedSince(epoch))
        .map(site -> site.name)
        .toList();
    if (reached.isEmpty()) {
      return "No " + noun + " has been reached since it was armed.";
    }
    int more = reached.size() - LISTED;
    return "Reached since it was armed: " + join(Text.nearest(name, reached, LISTED), ", ")
        + (more > 0 ? " and " + more + " more." : ".");
  }

  private boolean isDeclared(String name) {
    S site = sites.get(name);
    return site != null && site.declared;
  }

  private @Nullable S register(String name) {
    return sites.computeIfAbsent(name, unused -> cap.admit() ? create.apply(name) : null);
  }

  private static String join(List<String> names, String separator) {
    return names.stream().map(Text::quoted).collect(Collectors.joining(separator));
  }
}
