package dev.interlock.internal.point;

import dev.interlock.internal.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;

/** The sites that a build listed, so that a mistyped name is known before any class is loaded. */
public final class Catalog {
  /**
   * Where the lists are: {@link #HEADER}, then {@code yield NAME} or {@code failpoint NAME} lines.
   */
  public static final String RESOURCE = "META-INF/interlock/points";

  /** The first line of a list. */
  public static final String HEADER = "format 1";

  private static final String SEPARATOR = "::";
  private static final Map<ClassLoader, Catalog> READ =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Map<String, Set<String>> namesByKind = new HashMap<>();
  private boolean present;

  private Catalog() {}

  /** Returns the union of the lists that the calling thread can see. */
  static Catalog visible() {
    ClassLoader loader = Objects.requireNonNullElse(
        Thread.currentThread().getContextClassLoader(), ClassLoader.getSystemClassLoader());
    Catalog catalog = READ.get(loader);
    if (catalog == null) {
      catalog = read(loader);
      READ.put(loader, catalog);
    }
    return catalog;
  }

  /**
   * Returns whether a site of this name would be listed, if there were one. A library's list says
   * nothing of other modules, unless the name is one of its own with the module mistyped.
   */
  boolean covers(String name) {
    if (!present || PointNames.problem(name) != null) {
      return present;
    }
    int split = name.indexOf(SEPARATOR);
    String module = name.substring(0, split + SEPARATOR.length());
    String rest = name.substring(split);
    return namesByKind.values().stream()
        .flatMap(Set::stream)
        .anyMatch(listed -> listed.startsWith(module) || listed.endsWith(rest));
  }

  Set<String> names(String kind) {
    return namesByKind.getOrDefault(kind, Set.of());
  }

  private static Catalog read(ClassLoader loader) {
    Catalog catalog = new Catalog();
    try {
      for (URL list : Collections.list(loader.getResources(RESOURCE))) {
        URLConnection connection = list.openConnection();
        connection.setUseCaches(false); // A cached jar would stay open for good.
        try (InputStream in = connection.getInputStream()) {
          catalog.add(list, new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
      }
    } catch (IOException unreadable) {
      throw new UncheckedIOException("Cannot read " + RESOURCE, unreadable);
    }
    return catalog;
  }

  private void add(URL source, String text) {
    List<String> lines = text.replace("\uFEFF", "")
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .toList();
    if (lines.isEmpty() || !lines.get(0).equals(HEADER)) {
      throw new IllegalStateException(source + " does not begin with \"" + HEADER
          + "\". Rebuild it with this version of Interlock.");
    }
    for (String line : lines) {
      // Merging jars repeats the header, which then reads as a kind that nobody asks for.
      String[] words = line.split("\\s+", -1);
      if (words.length != 2) {
        throw new IllegalStateException(source + " has a bad line: " + Text.quoted(line));
      }
      namesByKind.computeIfAbsent(words[0], unused -> new HashSet<>()).add(words[1]);
    }
    present = true;
  }
}
