package dev.interlock.agent.programs;

import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.mockito.Mockito;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Hosts that the agent must get along with. The argument names one. */
@SuppressWarnings("JdkObsolete")
public final class Host {
  private static final Object OUTER = new Object();
  private static final Object INNER = new Object();
  private static final Lock LOCK = new ReentrantLock();
  private static int count;

  private Host() {}

  public static void main(String[] arguments) throws Exception {
    Host.class.getDeclaredMethod(arguments[0]).invoke(null);
  }

  /** Fails if the agent calls any method of a lock or of a thread. */
  @SuppressWarnings("serial")
  static class Touchy implements Serializable {
    synchronized int fail(Object monitor) {
      synchronized (monitor) {
        throw new IllegalStateException();
      }
    }

    @Override
    public int hashCode() {
      System.out.println("hashCode was called");
      return 0;
    }

    @Override
    public boolean equals(Object other) {
      System.out.println("equals was called");
      return false;
    }

    @Override
    public String toString() {
      System.out.println("toString was called");
      return "";
    }
  }

  static void observable() throws Exception {
    System.out.println(ObjectStreamClass.lookup(Touchy.class).getSerialVersionUID());
    System.out.println(
        Modifier.toString(Touchy.class.getDeclaredMethod("fail", Object.class).getModifiers()));
    Touchy touchy = new Touchy();
    for (Object monitor : new Object[] {new Touchy(), null}) {
      try {
        touchy.fail(monitor);
      } catch (RuntimeException thrown) {
        System.out.println(
            thrown + " " + thrown.getStackTrace()[0] + " " + Thread.holdsLock(touchy));
      }
    }
    System.out.println(Thread.activeCount() + " " + new Thread().getName());
    System.out.println(String.class.getDeclaredField("value").trySetAccessible());
    System.out.println(Class.forName("java.lang.Thread")
        .getModule()
        .isExported("jdk.internal.misc", Host.class.getModule()));
    Host.class
        .getClassLoader()
        .resources("org/objectweb/asm/ClassReader.class")
        .forEach(System.out::println);
    for (Loader loader : new Loader[] {new Loader(false), new Loader(true)}) {
      System.out.println(loader
          .oldClass(0)
          .getMethod("append", StringBuffer.class)
          .invoke(null, new StringBuffer("x")));
    }
  }

  /** Predicts through a class of Java 1.1, beside two that can not be woven. */
  static void oddClasses() throws Exception {
    Class<?> old = new Loader(false).oldClass(0);
    Method append = old.getMethod("append", StringBuffer.class);
    StringBuffer buffer = new StringBuffer();
    Stage.inTurn(() -> append.invoke(null, buffer), () -> {
      synchronized (buffer) {
        synchronized (old) {
          buffer.setLength(0);
        }
      }
    });
    new Loader(true).oldClass(0).getMethod("append", StringBuffer.class).invoke(null, buffer);
    new Loader(false).oldClass(65_500).getMethod("append", StringBuffer.class).invoke(null, buffer);
    Class.forName("java.interlock.Hooks")
        .getMethod("link", int.class, Class.class)
        .invoke(null, -1, Host.class);
  }

  /** Each would empty the other's queue next. */
  static void crossedQueues() throws Exception {
    BlockingQueue<String> east = new ArrayBlockingQueue<>(1, false, List.of("full"));
    BlockingQueue<String> west = new ArrayBlockingQueue<>(1, false, List.of("full"));
    Thread left = Stage.start("left", () -> swap(east, west));
    Stage.start("right", () -> swap(west, east));
    left.join();
  }

  private static void swap(BlockingQueue<String> out, BlockingQueue<String> in) throws Exception {
    out.put("more");
    in.take();
  }

  static void collectable() throws Exception {
    WeakReference<?>[] gone = lockAndLetGo();
    for (WeakReference<?> reference : gone) {
      Stage.until(() -> {
        System.gc();
        return reference.refersTo(null);
      });
    }
  }

  private static WeakReference<?>[] lockAndLetGo() throws Exception {
    Loader loader = new Loader(false);
    Method append = loader.oldClass(0).getMethod("append", StringBuffer.class);
    StringBuffer buffer = new StringBuffer();
    Thread leaker = Stage.start("leaker", () -> {
      new ReentrantLock().lock();
      append.invoke(null, buffer);
    });
    leaker.join();
    append.invoke(null, buffer);
    return new WeakReference<?>[] {
      new WeakReference<>(loader), new WeakReference<>(buffer), new WeakReference<>(leaker)
    };
  }

  static void hot() {
    for (int i = 0; i < 50_000; i++) {
      hotBlocks(i);
      hotMethod(i);
    }
  }

  private static int hotBlocks(int i) {
    synchronized (OUTER) {
      try {
        synchronized (INNER) {
          if (i % 3 == 0) {
            return i;
          }
          count++;
        }
      } finally {
        count--;
      }
    }
    return count;
  }

  private static synchronized void hotMethod(int i) {
    synchronized (INNER) {
      LOCK.lock();
      try {
        count += i;
      } finally {
        LOCK.unlock();
      }
    }
  }

  /** Final, so that Mockito has to retransform it. */
  static final class Account {
    synchronized int pay(Account other) {
      return other.balance();
    }

    synchronized int balance() {
      return 1;
    }
  }

  static void mocked() throws Exception {
    Account mock = Mockito.mock(Account.class);
    Mockito.when(mock.balance()).thenReturn(7);
    Account first = new Account();
    Account second = new Account();
    System.out.println("paid " + first.pay(mock));
    Stage.inTurn(() -> first.pay(second), () -> second.pay(first));
    hot();
  }

  /** Sees no class path; a strict one sees nothing but {@code java.lang}. */
  private static final class Loader extends ClassLoader {
    private final boolean strict;

    Loader(boolean strict) {
      super(null);
      this.strict = strict;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (strict && !name.startsWith("java.lang.")) {
        throw new ClassNotFoundException(name);
      }
      return super.loadClass(name, resolve);
    }

    /** A static synchronized method that locks its argument, and releases it in a subroutine. */
    Class<?> oldClass(int padding) {
      String name = strict ? "Hidden" : padding > 0 ? "Huge" : "Old";
      ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      type.visit(Opcodes.V1_1, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
      int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_SYNCHRONIZED;
      MethodVisitor code = type.visitMethod(
          access, "append", "(Ljava/lang/StringBuffer;)Ljava/lang/Object;", null, null);
      Label release = new Label();
      for (int i = 0; i < padding; i++) {
        code.visitInsn(Opcodes.NOP);
      }
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitInsn(Opcodes.MONITORENTER);
      code.visitJumpInsn(Opcodes.JSR, release);
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitInsn(Opcodes.ARETURN);
      code.visitLabel(release);
      code.visitVarInsn(Opcodes.ASTORE, 1);
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitInsn(Opcodes.MONITOREXIT);
      code.visitVarInsn(Opcodes.RET, 1);
      code.visitMaxs(0, 0);
      byte[] bytes = type.toByteArray();
      return defineClass(null, bytes, 0, bytes.length);
    }
  }
}
