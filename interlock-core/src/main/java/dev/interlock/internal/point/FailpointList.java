package dev.interlock.internal.point;

import java.util.LinkedHashMap;
import java.util.Map;

/** Lists of the form {@code name=chain;name=chain}, which take effect whole or not at all. */
final class FailpointList {
  private final Map<FailSite, Chain> chains = new LinkedHashMap<>();

  /**
   * Adds the entries of a list, over any earlier ones of the same names.
   *
   * @param source what to call the list in an error
   * @throws IllegalArgumentException naming the first bad entry
   */
  void add(String source, String list) {
    for (int start = 0; start < list.length(); ) {
      int end = endOfEntry(list, start);
      String entry = list.substring(start, end).strip();
      try {
        addEntry(entry);
      } catch (IllegalArgumentException bad) {
        throw new IllegalArgumentException(
            source + " was not applied, because of the entry " + ChainParser.excerpt(entry) + ": "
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

  private void addEntry(String entry) {
    if (entry.isEmpty()) {
      return;
    }
    int equals = entry.indexOf('=');
    if (equals <= 0) {
      throw new IllegalArgumentException("expected name=actions");
    }
    Chain chain = ChainParser.parse(entry.substring(equals + 1).strip());
    chains.put(Registry.FAILPOINTS.toArm(entry.substring(0, equals).strip()), chain);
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
