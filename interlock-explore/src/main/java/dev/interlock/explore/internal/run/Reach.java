package dev.interlock.explore.internal.run;

import dev.interlock.explore.Run;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The objects nearest to some roots. It reads fields, and iterates over those collections of the
 * JDK that take no lock and call none of the user's code to do so.
 */
final class Reach {
  private static final int MAX_OBJECTS = 100;

  /** One large collection must not use up the room. */
  private static final int MAX_ELEMENTS = 16;

  private static final Set<Class<?>> CONTAINERS = Set.of(
      ArrayDeque.class,
      ArrayList.class,
      AtomicReference.class,
      ConcurrentHashMap.class,
      ConcurrentLinkedDeque.class,
      ConcurrentLinkedQueue.class,
      ConcurrentSkipListMap.class,
      CopyOnWriteArrayList.class,
      HashMap.class,
      HashSet.class,
      LinkedHashMap.class,
      LinkedHashSet.class,
      LinkedList.class,
      Optional.class,
      PriorityQueue.class,
      TreeMap.class);

  private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
    @Override
    protected Layout computeValue(Class<?> type) {
      return new Layout(type);
    }
  };

  private final List<Object> objects = new ArrayList<>();
  private int visited;
  private @Nullable String closedModule;

  /** What there is to follow in the objects of one class. */
  private static final class Layout {
    final boolean isContainer;
    final Field[] fields;
    final boolean matters;

    /** The name of its module, if that keeps some field from being read. */
    final @Nullable String closedModule;

    Layout(Class<?> type) {
      isContainer = CONTAINERS.contains(type)
          || Object[].class.isAssignableFrom(type)
          || type.getName().startsWith("java.util.ImmutableCollections$");
      List<Field> readable = fieldsOf(type);
      closedModule = readable.removeIf(field -> !field.trySetAccessible())
          ? type.getModule().getName()
          : null;
      fields = readable.toArray(new Field[0]);
      matters = isContainer || fields.length > 0 || closedModule != null || Promises.canWatch(type);
    }
  }

  /** Returns the name of a module into whose objects it could not look, if there was one. */
  @Nullable
  String closedModule() {
    return closedModule;
  }

  /** Forgets the objects, which it has kept alive until now. */
  void clear() {
    objects.clear();
    visited = 0;
  }

  void add(@Nullable Object object) {
    if (object == null
        || objects.size() == MAX_OBJECTS
        || !LAYOUTS.get(object.getClass()).matters) {
      return;
    }
    for (int i = 0; i < objects.size(); i++) {
      if (objects.get(i) == object) {
        return;
      }
    }
    objects.add(object);
  }

  /** Returns the next object, breadth first, or null after the last. */
  @Nullable
  Object next() {
    if (visited == objects.size()) {
      return null;
    }
    Object object = objects.get(visited++);
    Layout layout = LAYOUTS.get(object.getClass());
    if (layout.closedModule != null) {
      closedModule = layout.closedModule;
    }
    try {
      if (layout.isContainer) {
        addContents(object);
      }
      for (Field field : layout.fields) {
        add(field.get(object));
      }
    } catch (IllegalAccessException | ConcurrentModificationException unreadable) {
      // A thread outside the run is changing it, so it is nothing that the run can judge.
    }
    return object;
  }

  private void addContents(Object container) {
    if (container instanceof AtomicReference<?> reference) {
      add(reference.get());
    } else if (container instanceof Optional<?> optional) {
      add(optional.orElse(null));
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
    for (Object element : elements) {
      add(element);
      if (--left == 0) {
        return;
      }
    }
  }

  private static List<Field> fieldsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    try {
      for (Class<?> at = type; at != null && !isTheJdks(at); at = at.getSuperclass()) {
        for (Field field : at.getDeclaredFields()) {
          if (isWorthFollowing(field)) {
            fields.add(field);
          }
        }
      }
    } catch (LinkageError optionalDependency) {
      // The class of some field is absent. The fields that were found so far will do.
    }
    return fields;
  }

  private static boolean isTheJdks(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == ClassLoader.getPlatformClassLoader();
  }

  /** Interlock's own objects lead on only to what the user has put in them. */
  private static boolean isWorthFollowing(Field field) {
    Class<?> type = field.getType();
    if (type.isPrimitive() || Modifier.isStatic(field.getModifiers())) {
      return false;
    }
    String owner = field.getDeclaringClass().getName();
    boolean own = owner.startsWith("dev.interlock.internal.")
        || owner.startsWith("dev.interlock.explore.internal.");
    return !own || type == Object.class || type == Run.Action.class;
  }
}
