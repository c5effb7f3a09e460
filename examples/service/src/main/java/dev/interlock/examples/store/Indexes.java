package dev.interlock.examples.store;

import dev.interlock.lock.Guard;
import dev.interlock.lock.Mutex;
import dev.interlock.lock.RwLock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a search needs in memory, for all tenants. The locks are peers, and are never nested. */
final class Indexes {
  private static final int MAX_CACHED = 1024;
  private static final int MAX_ANCESTRY = 100;

  /** A tenant's notes are only ever added to, so the one added last stands for them all. */
  private record Query(long lastNote, long vector) {}

  /** The vector of each stored note. */
  private final RwLock<Map<Long, Long>> vectors = Locks.ORDER.rwLock("vec_index", new HashMap<>());

  /** The parent of each stored note. */
  private final RwLock<Map<Long, Long>> parents =
      Locks.ORDER.rwLock("graph_index", new HashMap<>());

  /** The best note for recent queries. Any entry may be dropped. */
  private final Mutex<Map<Query, Long>> scores =
      Locks.ORDER.mutex("scoring_cache", new HashMap<>());

  void add(Note note) {
    long vector = vectorOf(note.text());
    vectors.runWrite(index -> index.put(note.timestamp(), vector));
    parents.runWrite(index -> index.put(note.timestamp(), note.parent()));
  }

  /** Returns which of one tenant's notes is most like {@code text}, or {@link Note#NONE}. */
  long nearest(List<Long> notes, String text) {
    if (notes.isEmpty()) {
      return Note.NONE;
    }
    Query query = new Query(notes.get(notes.size() - 1), vectorOf(text));
    long cached = scores.with(cache -> cache.getOrDefault(query, Note.NONE));
    if (cached != Note.NONE) {
      return cached;
    }
    long best = vectors.withRead(index -> Collections.min(
        notes,
        Comparator.comparingInt(
            note -> Long.bitCount(index.getOrDefault(note, 0L) ^ query.vector()))));
    scores.run(cache -> {
      if (cache.size() == MAX_CACHED) {
        cache.clear();
      }
      cache.put(query, best);
    });
    return best;
  }

  /** Returns a note, its parent, and so on. */
  List<Long> ancestry(long note) {
    List<Long> line = new ArrayList<>();
    try (Guard<Map<Long, Long>> index = parents.read()) {
      long next = note;
      while (next != Note.NONE && line.size() < MAX_ANCESTRY) {
        line.add(next);
        next = index.get().getOrDefault(next, Note.NONE);
      }
    }
    return line;
  }

  /** A toy embedding: each word sets one of 64 bits. */
  private static long vectorOf(String text) {
    long vector = 0;
    for (String word : text.toLowerCase(Locale.ROOT).split(" ", -1)) {
      vector |= 1L << Math.floorMod(word.hashCode(), Long.SIZE);
    }
    return vector;
  }
}
