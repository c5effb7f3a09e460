package dev.interlock.explore.internal.run;

import dev.interlock.explore.Run;
import dev.interlock.point.Notify;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What there is to follow in the objects of one class. */
final class Layout {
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

  /** Whether it is an array, or a JDK class that takes no lock and calls no user to be read. */
  final boolean isContainer;

  final boolean isPromise;

  /** The fields to follow, of which the first {@link #changeable} are not final. */
  final Field[] fields;

  final int changeable;

  /** The name of its module, if that keeps some field from being read. */
  final @Nullable String closedModule;

  /** Whether its objects can lead to a promise. */
  final boolean matters;

  private Layout(Class<?> type) {
    isContainer = CONTAINERS.contains(type)
        || Object[].class.isAssignableFrom(type)
        || type.getName().startsWith("java.util.ImmutableCollections$");
    isPromise = canWatch(type);
    List<Field> readable = new ArrayList<>();
    int notFinal = 0;
    String closed = null;
    for (Field field : fieldsOf(type)) {
      if (!field.trySetAccessible()) {
        closed = type.getModule().getName();
      } else if (Modifier.isFinal(field.getModifiers())) {
        readable.add(field);
      } else {
        readable.add(notFinal++, field);
      }
    }
    fields = readable.toArray(new Field[0]);
    changeable = notFinal;
    closedModule = closed;
    matters = isContainer || isPromise || fields.length > 0 || closed != null;
  }

  static Layout of(Object object) {
    return LAYOUTS.get(object.getClass());
  }

  /** A subclass other than a Notify's waiter may refuse to be asked, or run the user's code. */
  private static boolean canWatch(Class<?> type) {
    return type == CompletableFuture.class
        || (type.getSuperclass() == CompletableFuture.class && type.getNestHost() == Notify.class);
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
