package dev.interlock.explore.internal.run;

import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/*
 * Overview. A walk goes breadth first from some roots, through fields and the JDK's plain collections. The steps of a run
 * mostly walk the same objects, so each object has a node that remembers where its fields led. A later walk reads only
 * the fields that are not final.
 */
/** The pending promises among the objects nearest to some roots. */
final class Reach {
  private static final int MAX_OBJECTS = 100;

  /** One large collection must not use up the room. */
  private static final int MAX_ELEMENTS = 16;

  private static final int MAX_NODES = 1000;

  private final @Nullable Node[] walk = new Node[MAX_OBJECTS];
  private IdentityHashMap<Object, Node> nodes = new IdentityHashMap<>();
  private long walks;
  private int size;
  private int visited;
  private @Nullable String closedModule;
  private boolean cutShort;

  private static final class Node {
    final Object object;
    final Layout layout;

    /** What each of the layout's fields held at the last visit, if that matters. */
    final @Nullable Node[] targets;

    /** Whether the final fields are known. One that is null may await its constructor. */
    boolean settled;

    long lastWalk = -1;

    Node(Object object, Layout layout) {
      this.object = object;
      this.layout = layout;
      this.targets = new Node[layout.fields.length];
    }
  }

  /** Returns the name of a module into whose objects it could not look, if there was one. */
  @Nullable
  String closedModule() {
    return closedModule;
  }

  /** Returns whether any walk has left out an object for lack of room. */
  boolean wasCutShort() {
    return cutShort;
  }

  /** Ends a walk, whose objects it has kept alive until now, and begins the next. */
  void begin() {
    Arrays.fill(walk, 0, size, null);
    size = 0;
    visited = 0;
    walks++;
    if (nodes.size() > MAX_NODES) {
      forgetEarlierWalks();
    }
  }

  void forgetEarlierWalks() {
    if (!nodes.isEmpty()) {
      nodes = new IdentityHashMap<>();
    }
  }

  /** Adds a task or an action. Few are met twice, so it is not remembered. */
  void addRoot(Object root) {
    Layout layout = Layout.of(root);
    if (layout.matters) {
      add(new Node(root, layout));
    }
  }

  /** Returns the next pending promise, or null after the last. */
  @Nullable
  CompletableFuture<?> nextPromise() {
    while (visited < size) {
      Node node = Objects.requireNonNull(walk[visited++]);
      try {
        visit(node);
      } catch (IllegalAccessException | ConcurrentModificationException unreadable) {
        // A thread outside the run is changing it, so it is nothing that the run can judge.
      }
      if (node.layout.isPromise
          && node.object instanceof CompletableFuture<?> future
          && !future.isDone()) {
        return future;
      }
    }
    return null;
  }

  private void visit(Node node) throws IllegalAccessException {
    Layout layout = node.layout;
    if (layout.closedModule != null) {
      closedModule = layout.closedModule;
    }
    if (layout.isContainer) {
      addContents(node.object);
    }
    @Nullable Node[] targets = node.targets;
    int toRead = node.settled ? layout.changeable : targets.length;
    node.settled = true;
    for (int i = 0; i < toRead; i++) {
      Object value = layout.fields[i].get(node.object);
      node.settled &= value != null || i < layout.changeable;
      Node known = targets[i];
      if (known == null || known.object != value) {
        targets[i] = nodeOf(value);
      }
    }

    for (Node target : targets) {
      add(target);
    }
  }

  private @Nullable Node nodeOf(@Nullable Object object) {
    if (object == null) {
      return null;
    }
    Layout layout = Layout.of(object);
    if (!layout.matters) {
      return null;
    }
    Node node = nodes.get(object);
    if (node == null) {
      node = new Node(object, layout);
      nodes.put(object, node);
    }
    return node;
  }

  private void add(@Nullable Node node) {
    if (node == null || node.lastWalk == walks) {
      return;
    }
    if (size == MAX_OBJECTS) {
      cutShort = true;
    } else {
      node.lastWalk = walks;
      walk[size++] = node;
    }
  }

  private void addContents(Object container) {
    if (container instanceof AtomicReference<?> reference) {
      add(nodeOf(reference.get()));
    } else if (container instanceof Optional<?> optional) {
      add(nodeOf(optional.orElse(null)));
    } else if (container instanceof Object[] array) {
      addFirst(Arrays.asList(array));
    } else if (container instanceof Map<?, ?> map) {
      addFirst(map.values());
    } else if (container instanceof Collection<?> collection) {
      addFirst(collection);
    }
  }

  private void addFirst(Collection<?> elements) {
    int left = MAX_ELEMENTS;
    for (Iterator<?> each = elements.iterator(); each.hasNext(); ) {
      Node node = nodeOf(each.next());
      add(node);
      if (--left == 0) {
        cutShort |= node != null && each.hasNext();
        return;
      }
    }
  }
}
