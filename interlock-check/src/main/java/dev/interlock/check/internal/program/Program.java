package dev.interlock.check.internal.program;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Jdk;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.input.ClassFile;
import dev.interlock.check.internal.input.ClassFile.Role;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * The classes of one run, and their hierarchy.
 *
 * <p>Where several have one name, all are checked, and each resolves its own members. Calls from
 * other classes lead to the first, or in a multi-release jar to the one for the latest release.
 */
public final class Program {
  /** A library type with more subtypes than this is not searched for implementations. */
  private static final int MAX_LIBRARY_SUBTYPES = 16;

  private final Map<String, Optional<ClassInfo>> classes = new HashMap<>();
  private final List<ClassInfo> indexed = new ArrayList<>();
  private final Map<String, List<ClassInfo>> children = new HashMap<>();
  private final Map<String, Set<String>> ancestors = new HashMap<>();
  private final Map<Member, Optional<Method>> resolved = new HashMap<>();
  private final Map<Member, List<Method>> implementations = new HashMap<>();
  private final Set<String> unreadable = new ConcurrentSkipListSet<>();
  private final Set<String> missing = new TreeSet<>();

  /** Reads the classes, on all processors. */
  public Program(List<ClassFile> files) {
    List<ClassInfo> read = files.parallelStream()
        .map(this::read)
        .filter(Objects::nonNull)
        .sorted(Comparator.comparing((ClassInfo type) -> type.file().role())
            .thenComparingInt(type -> -type.file().release()))
        .toList();
    for (ClassInfo type : read) {
      boolean first = classes.putIfAbsent(type.name(), Optional.of(type)) == null;
      if (type.isChecked() || (first && type.isIndexed())) {
        indexed.add(type);
      }
      if (first && type.role() != Role.TEST) {
        type.supertypes()
            .forEach(parent ->
                children.computeIfAbsent(parent, key -> new ArrayList<>()).add(type));
      }
    }
  }

  private @Nullable ClassInfo read(ClassFile file) {
    try {
      return new ClassInfo(file, unreadable::add);
    } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError failure) {
      unreadable.add(ClassInfo.corrupt(file, failure));
      return null;
    }
  }

  /** Returns the checked classes, and the tests and libraries that mention Interlock. */
  public List<ClassInfo> indexed() {
    return indexed;
  }

  /** Returns the methods of the checked classes. */
  public List<Method> checkedMethods() {
    return indexed.stream()
        .filter(ClassInfo::isChecked)
        .flatMap(type -> type.methods().stream())
        .toList();
  }

  /** Returns a sentence for each class or method that could not be read. */
  public Collection<String> unreadable() {
    return unreadable;
  }

  /** Returns the classes that were looked for and not found. */
  public Collection<String> missing() {
    return missing;
  }

  /** Returns a class of the inputs, or else the outline of one of the JDK's or Interlock's. */
  public @Nullable ClassInfo find(String name) {
    return classes.computeIfAbsent(name, this::outline).orElse(null);
  }

  private Optional<ClassInfo> outline(String name) {
    if (name.length() <= 1 || name.startsWith("[")) {
      return Optional.empty();
    }
    boolean own = name.startsWith(Api.ROOT);
    ClassLoader loader =
        own ? Program.class.getClassLoader() : ClassLoader.getPlatformClassLoader();
    URL resource = loader.getResource(name + ".class");
    if (resource == null) {
      missing.add(name);
      return Optional.empty();
    }
    return Optional.ofNullable(read(new ClassFile(name, Role.OPAQUE, 0, () -> {
      try (InputStream in = resource.openStream()) {
        return in.readAllBytes();
      }
    })));
  }

  /** Returns whether a class's code is among the inputs. */
  public boolean hasCode(String name) {
    ClassInfo type = find(name);
    return type != null && type.role() != Role.OPAQUE;
  }

  /** Returns a type, its superclasses, and then its interfaces, as far as they are known. */
  public Set<String> ancestors(String name) {
    Set<String> known = ancestors.get(name);
    if (known != null) {
      return known;
    }
    Set<String> all = new LinkedHashSet<>();
    for (String at = name; at != null && all.add(at); ) {
      ClassInfo type = find(at);
      at = type == null ? null : type.superName();
    }
    List<String> pending = new ArrayList<>(all);
    for (int i = 0; i < pending.size(); i++) {
      ClassInfo type = find(pending.get(i));
      if (type != null) {
        type.supertypes().stream().filter(all::add).forEach(pending::add);
      }
    }
    ancestors.put(name, all);
    return all;
  }

  public boolean isSubtype(String name, String ancestor) {
    return ancestors(name).contains(ancestor);
  }

  /** Returns the method that an instruction of {@code from} names. */
  public @Nullable Method resolve(Member call, ClassInfo from) {
    Method own = from.name().equals(call.owner()) ? from.method(call) : null;
    return own != null ? own : resolve(call);
  }

  /** Returns the method that a class declares or inherits, preferring one with a body. */
  public @Nullable Method resolve(Member call) {
    return resolved.computeIfAbsent(call, this::lookUp).orElse(null);
  }

  private Optional<Method> lookUp(Member call) {
    Method best = null;
    for (String name : ancestors(call.owner())) {
      ClassInfo type = find(name);
      Method method = type == null ? null : type.method(call);
      if (method != null && !method.owner().is(Opcodes.ACC_INTERFACE)) {
        return Optional.of(method);
      }
      if (method != null && (best == null || isSubtype(name, best.owner().name()))) {
        best = method;
      }
    }
    return Optional.ofNullable(best);
  }

  /** Returns a field under the name of the class that declares it. */
  public Member declared(Member field) {
    for (String name : ancestors(field.owner())) {
      ClassInfo type = find(name);
      if (type != null && type.fields().containsKey(field.name())) {
        return name.equals(field.owner())
            ? field
            : new Member(name, field.name(), field.descriptor());
      }
    }
    return field;
  }

  /** Returns whether a call can only lead to the method that it resolves to. */
  public static boolean isBound(int opcode, Method declared) {
    return opcode == Opcodes.INVOKESTATIC
        || opcode == Opcodes.INVOKESPECIAL
        || declared.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)
        || declared.owner().is(Opcodes.ACC_FINAL);
  }

  /**
   * Returns the methods that a virtual call can lead to. For a type of the JDK there are none: any
   * {@code Runnable} would otherwise seem to run wherever one does.
   */
  public List<Method> implementations(Member call) {
    return implementations.computeIfAbsent(call, this::search);
  }

  private List<Method> search(Member call) {
    ClassInfo top = find(call.owner());
    if (call.owner().equals(Jdk.OBJECT) || (top != null && top.role() == Role.OPAQUE)) {
      return List.of();
    }
    List<ClassInfo> subtypes = subtypes(call.owner());
    boolean wide =
        subtypes.stream().filter(type -> !type.isIndexed()).count() > MAX_LIBRARY_SUBTYPES;
    if (top != null) {
      subtypes.add(0, top);
    }
    Set<Method> found = new LinkedHashSet<>();
    for (ClassInfo type : subtypes) {
      Method method = wide && !type.isIndexed()
          ? null
          : resolve(new Member(type.name(), call.name(), call.descriptor()));
      if (method != null && !method.is(Opcodes.ACC_ABSTRACT)) {
        found.add(method);
      }
    }
    return List.copyOf(found);
  }

  private List<ClassInfo> subtypes(String name) {
    List<ClassInfo> all = new ArrayList<>(children.getOrDefault(name, List.of()));
    Set<ClassInfo> seen = new HashSet<>(all);
    for (int i = 0; i < all.size(); i++) {
      for (ClassInfo child : children.getOrDefault(all.get(i).name(), List.of())) {
        if (seen.add(child)) {
          all.add(child);
        }
      }
    }
    return all;
  }

  /** Returns the one method that a call can lead to, if there is just one. */
  public @Nullable Method onlyTarget(int opcode, Member call, ClassInfo from) {
    Method declared = resolve(call, from);
    if (declared != null && isBound(opcode, declared)) {
      return declared;
    }
    List<Method> targets = implementations(call);
    return targets.size() == 1 ? targets.get(0) : null;
  }

  /** Returns the methods that a method overrides, and itself. */
  public List<Method> overridden(Method method) {
    List<Method> all = new ArrayList<>(List.of(method));
    if (!method.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE) && !method.isInitialiser()) {
      for (String name : ancestors(method.owner().name())) {
        ClassInfo type = find(name);
        Method above = type == null || type == method.owner() ? null : type.method(method.member());
        if (above != null) {
          all.add(above);
        }
      }
    }
    return all;
  }
}
