package dev.interlock.internal.lock;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * Calls the slow paths so that the JIT cannot inline them. Every lock starts out on them, so they
 * look hot; inlined, they would make {@code lock()} too big to inline in turn, and each guard would
 * be allocated. A handle that is not a constant is the only such barrier open to code outside the
 * JDK.
 */
final class OutOfLine {
  @SuppressWarnings("FieldCanBeFinal") // Final would make it a constant.
  private static MethodHandle acquire = find(
      Acquisition.class,
      "acquire",
      Lease.class,
      LockHandle.class,
      boolean.class,
      long.class,
      boolean.class);

  @SuppressWarnings("FieldCanBeFinal")
  private static MethodHandle acquireAfterSibling =
      find(Acquisition.class, "acquireAfterSibling", void.class, RawLock.class, long.class);

  @SuppressWarnings("FieldCanBeFinal")
  private static MethodHandle release =
      find(Release.class, "release", void.class, RawLock.class, boolean.class);

  private OutOfLine() {}

  static @Nullable Lease acquire(
      LockHandle handle, boolean shared, long nanos, boolean interruptible) {
    try {
      return (Lease) acquire.invokeExact(handle, shared, nanos, interruptible);
    } catch (Throwable unchecked) {

      throw OutOfLine.<RuntimeException>rethrow(unchecked);
    }
  }

  static void acquireAfterSibling(RawLock lock, long siblingId) {
    try {
      acquireAfterSibling.invokeExact(lock, siblingId);
    } catch (Throwable unchecked) {
      throw OutOfLine.<RuntimeException>rethrow(unchecked);
    }
  }

  static void release(RawLock lock, boolean shared) {
    try {
      release.invokeExact(lock, shared);
    } catch (VirtualMachineError noRoom) {
      // A handle is linked at its first call and compiled at a later one, which takes heap and
      // stack.
      Release.release(lock, shared);
    } catch (Throwable unchecked) {
      throw OutOfLine.<RuntimeException>rethrow(unchecked);
    }
  }

  @SuppressWarnings("unchecked") // The targets declare no checked exception.
  private static <X extends Throwable> RuntimeException rethrow(Throwable failure) throws X {
    throw (X) failure;
  }

  private static MethodHandle find(
      Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
    try {
      return MethodHandles.lookup()
          .findStatic(owner, name, MethodType.methodType(result, parameters));
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError(owner.getName() + " has no " + name, impossible);
    }
  }
}
