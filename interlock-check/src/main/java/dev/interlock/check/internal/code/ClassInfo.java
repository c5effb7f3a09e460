package dev.interlock.check.internal.code;

import dev.interlock.check.internal.input.ClassFile;
import dev.interlock.check.internal.input.ClassFile.Role;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * A class. One that is checked, or that mentions Interlock, is read at once; of any other only the
 * header is, until a call leads into it.
 */
public final class ClassInfo {
  private static final int MAGIC = 0xCAFEBABE;
  private static final int MAJOR_VERSION_AT = 6;
  private static final int UTF8_TAG = 1;

  private final ClassFile file;
  private final Consumer<String> unreadable;
  private final String name;
  private final @Nullable String superName;
  private final List<String> supertypes = new ArrayList<>();
  private final int access;
  private final boolean mentionsInterlock;

  private final List<Method> methods = new ArrayList<>();
  private final Map<String, List<Method>> methodsByName = new HashMap<>();
  private final Map<String, FieldInfo> fields = new HashMap<>();
  private boolean loaded;
  private Marks marks = Marks.NONE;
  private @Nullable String sourceFile;
  private @Nullable Member enclosing;
  private boolean visible;

  /**
   * A declared field.
   *
   * @param constant whether the compiler copies its value into its users
   */
  public record FieldInfo(int access, String descriptor, boolean constant, Marks marks) {
    /** Returns whether it has any of the access flags. */
    public boolean is(int flags) {
      return (access & flags) != 0;
    }

    /** Returns whether anybody can initialise its class by reading it. */
    public boolean isOffered() {
      return is(Opcodes.ACC_PUBLIC) && is(Opcodes.ACC_STATIC) && !constant;
    }
  }

  /**
   * Reads a class. Like ASM, it throws any runtime exception for a corrupt file, or runs out of
   * memory on a wrong length, or out of stack on a constant that refers to itself.
   *
   * @param unreadable is told of each part that cannot be read, now or later
   */
  public ClassInfo(ClassFile file, Consumer<String> unreadable) throws IOException {
    byte[] bytes = file.content().read();
    ClassReader reader = readerOf(bytes);
    this.file = file;
    this.unreadable = unreadable;
    name = reader.getClassName();
    superName = reader.getSuperName();
    if (superName != null) {
      supertypes.add(superName);
    }
    supertypes.addAll(List.of(reader.getInterfaces()));
    access = reader.getAccess();
    mentionsInterlock = !Api.isImplementation(name) && mentionsInterlock(reader, bytes);
    if (isIndexed()) {
      load(reader);
    }
  }

  /**
   * ASM refuses a release newer than itself. The format only ever grows, and a constant or an
   * instruction that it does not know is still an error, so it is not told the release.
   */
  private static ClassReader readerOf(byte[] bytes) throws IOException {
    ByteBuffer header = ByteBuffer.wrap(bytes);
    if (bytes.length < Long.BYTES || header.getInt() != MAGIC) {
      throw new IOException("it does not start as a class file does");
    }
    if (header.getChar(MAJOR_VERSION_AT) > Opcodes.V17) {
      header.putChar(MAJOR_VERSION_AT, (char) Opcodes.V17);
    }
    return new ClassReader(bytes);
  }

  private static boolean mentionsInterlock(ClassReader reader, byte[] bytes) {
    for (int item = 1; item < reader.getItemCount(); item++) {
      int at = reader.getItem(item);
      if (at > 0 && bytes[at - 1] == UTF8_TAG) {
        int length = reader.readUnsignedShort(at);
        if (length > Api.ROOT.length()
            && bytes[at + 2] == Api.ROOT.charAt(0)
            && Api.isImplementation(new String(bytes, at + 2, length, StandardCharsets.UTF_8))) {
          return true;
        }
      }
    }
    return false;
  }

  private void load(ClassReader reader) {
    loaded = true;
    boolean opaque = role() == Role.OPAQUE;
    ClassNode node = new ClassNode();
    reader.accept(node, opaque ? ClassReader.SKIP_CODE : ClassReader.SKIP_FRAMES);
    Descriptors.require(node);
    sourceFile = node.sourceFile;
    marks = Marks.of(node.invisibleAnnotations);
    readNesting(node);
    for (FieldNode field : node.fields) {
      fields.put(
          field.name,
          new FieldInfo(
              field.access, field.desc, field.value != null, Marks.of(field.invisibleAnnotations)));
    }
    InlinedLines inlined = new InlinedLines(node.sourceDebug);
    for (MethodNode code : node.methods) {
      Member member = new Member(name, code.name, code.desc);
      Method method = new Method(this, member, code.access, Marks.of(code.invisibleAnnotations));
      methods.add(method);
      methodsByName.computeIfAbsent(code.name, key -> new ArrayList<>(1)).add(method);
      try {
        if (code.instructions.size() > 0) {
          new BodyReader(method, code, inlined).read();
        }
      } catch (AnalyzerException failure) {
        unreadable.accept(
            file.where() + ": cannot follow the method " + code.name + ": " + failure.getMessage());
      }
    }
  }

  private void readNesting(ClassNode node) {
    visible = is(Opcodes.ACC_PUBLIC);
    if (node.outerClass != null) {
      enclosing = node.outerMethod == null
          ? new Member(node.outerClass, "", "")
          : new Member(node.outerClass, node.outerMethod, node.outerMethodDesc);
    }
    for (InnerClassNode inner : node.innerClasses) {
      if (inner.name.equals(name)) {
        visible = inner.innerName != null && (inner.access & Opcodes.ACC_PUBLIC) != 0;
        if (inner.outerName != null) {
          enclosing = new Member(inner.outerName, "", "");
        }
      }
    }
  }

  private ClassInfo loaded() {
    if (!loaded) {
      try {
        load(readerOf(file.content().read()));
      } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError failure) {
        loaded = true;
        unreadable.accept(corrupt(file, failure));
      }
    }
    return this;
  }

  /** Words the failure to read a class file. */
  public static String corrupt(ClassFile file, Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return file.where() + " is not a readable class: it is corrupt, or the heap is too small";
    }
    boolean worded = failure instanceof IOException || failure instanceof IllegalArgumentException;
    return file.where() + " is not a readable class: "
        + (worded && failure.getMessage() != null ? failure.getMessage() : "it is cut or corrupt");
  }

  public String name() {
    return name;
  }

  /** Returns the package's name, with dots. */
  public String packageName() {
    return name.substring(0, Math.max(name.lastIndexOf('/'), 0)).replace('/', '.');
  }

  public @Nullable String superName() {
    return superName;
  }

  /** Returns the superclass, then the interfaces. */
  public List<String> supertypes() {
    return supertypes;
  }

  /** Returns whether it has any of the access flags. */
  public boolean is(int flags) {
    return (access & flags) != 0;
  }

  public ClassFile file() {
    return file;
  }

  /** Returns its role. Calls are never followed into Interlock's own libraries. */
  public Role role() {
    return file.role() == Role.LIBRARY && Api.isOwnLibrary(name) ? Role.OPAQUE : file.role();
  }

  public boolean isChecked() {
    return role() == Role.CHECKED;
  }

  /** Returns whether all its calls and stores are known, whether or not a call leads to it. */
  public boolean isIndexed() {
    return isChecked() || (mentionsInterlock && role() != Role.OPAQUE);
  }

  public boolean mentionsInterlock() {
    return mentionsInterlock;
  }

  public List<Method> methods() {
    return loaded().methods;
  }

  /** Returns the declared method with the name and descriptor of {@code wanted}. */
  public @Nullable Method method(Member wanted) {
    for (Method method : loaded().methodsByName.getOrDefault(wanted.name(), List.of())) {
      if (method.member().descriptor().equals(wanted.descriptor())) {
        return method;
      }
    }
    return null;
  }

  public Map<String, FieldInfo> fields() {
    return loaded().fields;
  }

  public Marks marks() {
    return loaded().marks;
  }

  public @Nullable String sourceFile() {
    return loaded().sourceFile;
  }

  /** Returns the class that it is declared in, with the method if there is one. */
  public @Nullable Member enclosing() {
    return loaded().enclosing;
  }

  /** Returns whether it is declared public. */
  public boolean isPublic() {
    return loaded().visible;
  }
}
