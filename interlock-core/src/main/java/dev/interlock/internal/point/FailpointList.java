package dev.interlock.internal.point;

import dev.interlock.internal.Announce;
import dev.interlock.internal.Daemons;
import dev.interlock.internal.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Lists of the form {@code name=chain;name=chain}, which take effect whole or not at all. */
final class FailpointList {
  // A line such as a::b::c=..., which an unquoted argument on the line before would swallow.
  private static final Pattern NEXT_ENTRY =
      Pattern.compile("[\\r\\n]\\h*+[^\\s:=]++::[^\\s=]++\\h*+=");

  private final Map<FailSite, Chain> chains = new LinkedHashMap<>();

  /**
   * Adds the entries of a list, over any earlier ones of the same names.
   *
   * @param source what to call the list in an error
   * @throws IllegalArgumentException naming the first bad entry
   */
  void add(String source, String list) {
    if (list.length() > ChainParser.MAX_LENGTH) {
      throw new IllegalArgumentException(
          source + " was not applied: it has more than " + ChainParser.MAX_LENGTH + " characters");
    }
    for (int start = 0; start < list.length(); ) {
      int end = endOfEntry(list, start);
      String entry = Text.trim(list.substring(start, end));
      try {
        addEntry(entry);
      } catch (IllegalArgumentException bad) {
        throw new IllegalArgumentException(
            source + " was not applied, because of the entry " + Text.excerpt(entry) + ": "
                + bad.getMessage(),
            bad);
      }
      start = end + 1;
    }
  }

  /** Configures the failpoints for the whole process. */
  void apply() {
    chains.forEach((site, chain) -> site.install(chain, null));
  }

  /** Logs each name that no point can have. Another language's process may share the list. */
  void warnOfMalformedNames() {
    for (FailSite site : chains.keySet()) {
      String problem = PointNames.problem(site.name);
      if (problem != null) {
        Announce.warning(problem + " That failpoint will never fire.");
      }
    }
  }

  /** Logs, as the JVM exits, each well-formed name that no point has turned out to have. */
  void warnAtExitOfUnknownNames() {
    List<String> names = chains.keySet().stream()
        .map(site -> site.name)
        .filter(name -> PointNames.problem(name) == null)
        .toList();
    if (!names.isEmpty()) {
      try {
        Runtime.getRuntime()
            .addShutdownHook(
                Daemons.factory("exit").newThread(() -> names.forEach(FailSite::warnIfUnknown)));
      } catch (IllegalStateException exiting) {
        // It is too late to tell which classes the program would have loaded.
      }
    }
  }

  private void addEntry(String entry) {
    if (entry.isEmpty()) {
      return;
    }
    int equals = entry.indexOf('=');
    if (equals <= 0) {
      throw new IllegalArgumentException("expected name=actions");
    }
    String actions = Text.trim(entry.substring(equals + 1));
    if (NEXT_ENTRY.matcher(actions).find()) {
      throw new IllegalArgumentException(
          "a line break does not end an entry; put ; between entries, or write the break as \\n in quotes");
    }
    Chain chain = ChainParser.parse(actions);
    chains.put(Registry.FAILPOINTS.toArm(Text.trim(entry.substring(0, equals))), chain);
  }

  /** Finds the next {@code ;} outside a quoted argument. Only a term's first ( can open one. */
  private static int endOfEntry(String list, int start) {
    boolean inChain = false;
    boolean inArgument = false;
    int index = start;
    while (index < list.length() && list.charAt(index) != ';') {
      if (!inChain) {
        inChain = list.charAt(index) == '=';
      } else if (list.startsWith(ChainParser.ARROW, index)) {
        inArgument = false;
      } else if (!inArgument && list.charAt(index) == '(') {
        inArgument = true;
        if (list.startsWith("\"", index + 1)) {
          index = closingQuote(list, index + 2);
        }
      }
      index++;
    }
    return Math.min(index, list.length());
  }

  private static int closingQuote(String list, int start) {
    int index = start;
    while (index < list.length() && list.charAt(index) != '"') {
      index += list.charAt(index) == '\\' ? 2 : 1;
    }
    return index;
  }
}
