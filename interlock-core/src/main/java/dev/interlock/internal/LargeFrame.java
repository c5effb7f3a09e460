package dev.interlock.internal;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Does the job of {@link Headroom} where memory pages are over 4 KB, with a method whose local
 * variables fill more than a page. Their number is known only at run time, and passes 8,000, so the
 * method's class is written here and not by the compiler.
 */
abstract class LargeFrame implements Runnable {
  private static final int SMALL_PAGE = 4096;
  private static final int SLOT_BYTES = 8;
  private static final int MAX_SLOTS = 0xFFFF;

  /** Never set. The test of it is a place where compiled code could fall back. */
  @SuppressWarnings("FieldCanBeFinal")
  private static boolean never = false;

  /** Returns null where pages are small, or the JVM will not tell or define a class. */
  static @Nullable Runnable forThisMachine() {
    if (List.of("amd64", "x86_64").contains(System.getProperty("os.arch", ""))) {
      return null;
    }
    try {
      int page = pageSize();
      return page > SMALL_PAGE ? of(page + SMALL_PAGE) : null;
    } catch (ReflectiveOperationException | IOException | RuntimeException | LinkageError refused) {
      return null;
    }
  }

  /** Returns something that overflows unless the whole pages in {@code bytes} of stack are left. */
  static Runnable of(int bytes) throws ReflectiveOperationException, IOException {
    return (Runnable) MethodHandles.lookup()
        .defineHiddenClass(subclass(Math.min(bytes / SLOT_BYTES, MAX_SLOTS)), true)
        .lookupClass()
        .getConstructor()
        .newInstance();
  }

  /** The body of {@link #run}. */
  final void probe() {
    if (never) {
      throw new AssertionError();
    }
  }

  private static int pageSize() throws ReflectiveOperationException {
    Object unsafe = SunUnsafe.get();
    return (int) unsafe.getClass().getMethod("pageSize").invoke(unsafe);
  }

  /**
   * Returns the file of a subclass whose {@code run} has so many slots, and calls {@link #probe}.
   */
  private static byte[] subclass(int slots) throws IOException {
    String parent = LargeFrame.class.getName().replace('.', '/');
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(0xCAFEBABE);
    writeShorts(out, 0, 61, 14); // The version of Java 17, and 13 constants.
    for (String text :
        List.of(parent + "$Sized", parent, "Code", "()V", "<init>", "run", "probe")) {
      out.writeByte(1); // Constants 1 to 7.
      out.writeUTF(text);
    }
    writeConstant(out, 7, 1); // 8: this class.
    writeConstant(out, 7, 2); // 9: its parent.
    writeConstant(out, 12, 5, 4); // 10: <init>()V
    writeConstant(out, 12, 7, 4); // 11: probe()V
    writeConstant(out, 10, 9, 10); // 12: the parent's constructor.
    writeConstant(out, 10, 9, 11); // 13: the parent's probe.
    writeShorts(out, Modifier.PUBLIC | Modifier.FINAL, 8, 9, 0, 0, 2); // No fields, two methods.
    writeMethod(out, 5, 1, 12);
    writeMethod(out, 6, slots, 13);
    out.writeShort(0);
    return bytes.toByteArray();
  }

  /** Writes a method that only calls one of the parent's. */
  private static void writeMethod(DataOutputStream out, int name, int slots, int callee)
      throws IOException {
    byte[] code = {0x2A, (byte) 0xB7, 0, (byte) callee, (byte) 0xB1}; // this, invokespecial, return
    writeShorts(out, Modifier.PUBLIC, name, 4, 1, 3);
    out.writeInt(12 + code.length);
    writeShorts(out, 1, slots);
    out.writeInt(code.length);
    out.write(code);
    writeShorts(out, 0, 0);
  }

  private static void writeConstant(DataOutputStream out, int tag, int... indexes)
      throws IOException {
    out.writeByte(tag);
    writeShorts(out, indexes);
  }

  private static void writeShorts(DataOutputStream out, int... values) throws IOException {
    for (int value : values) {
      out.writeShort(value);
    }
  }
}
