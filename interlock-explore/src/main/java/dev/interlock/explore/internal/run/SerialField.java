package dev.interlock.explore.internal.run;

import static java.lang.invoke.MethodType.methodType;

import dev.interlock.internal.SunUnsafe;
import java.io.IOException;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/*
 * Overview. The module jdk.unsupported lets libraries read the state of serializable objects, with no --add-opens and
 * no warning. Up to JDK 23 the way is Unsafe. From 24 it is ReflectionFactory, which shows a class's fields to a stream.
 * Writing the object to a real stream shows them too, but takes ten times as long.
 */
/** A reference that a serializable class of the JDK keeps to itself. */
public final class SerialField {
  private static final boolean BY_STREAM = Runtime.version().feature() >= 24;

  private final Class<?> owner;
  private final String name;
  private final long offset;
  private final @Nullable MethodHandle writer;

  /** Prepares to read a field that is neither primitive nor transient. */
  public SerialField(Field field) {
    owner = field.getDeclaringClass();
    name = field.getName();
    try {
      offset = BY_STREAM ? 0 : SunUnsafe.offsetOf(field);
      writer = BY_STREAM ? writerOf(owner) : null;
    } catch (ReflectiveOperationException closed) {
      throw unreadable(closed);
    }
  }

  /** Returns the field's value in an object of its class. */
  public @Nullable Object in(Object object) {
    Object checked = owner.cast(object);
    try {
      if (writer == null) {
        return (Object) ByOffset.GET.invokeExact(checked, offset);
      }
      Catcher catcher = new Catcher(name);
      writer.invokeExact(checked, (ObjectOutputStream) catcher);
      return catcher.caught;
    } catch (Error own) {
      throw own;
    } catch (Throwable closed) {
      throw unreadable(closed);
    }
  }

  private static MethodHandle writerOf(Class<?> type) throws ReflectiveOperationException {
    Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
    Object writer = factory
        .getMethod("defaultWriteObjectForSerialization", Class.class)
        .invoke(factory.getMethod("getReflectionFactory").invoke(null), type);
    return ((MethodHandle) writer)
        .asType(methodType(void.class, Object.class, ObjectOutputStream.class));
  }

  private static IllegalStateException unreadable(Throwable cause) {
    return new IllegalStateException("The explorer needs the JDK's module jdk.unsupported", cause);
  }

  private static final class ByOffset {
    static final MethodHandle GET;

    static {
      try {
        GET = MethodHandles.lookup()
            .bind(SunUnsafe.get(), "getObject", methodType(Object.class, Object.class, long.class));
      } catch (ReflectiveOperationException absent) {
        throw unreadable(absent);
      }
    }
  }

  /** A stream that writes nothing, and keeps one of the fields that it is shown. */
  private static final class Catcher extends ObjectOutputStream {
    private final String wanted;

    @Nullable
    Object caught;

    Catcher(String wanted) throws IOException {
      this.wanted = wanted;
    }

    @Override
    public void writeFields() {}

    @Override
    public PutField putFields() {
      return new PutField() {
        @Override
        public void put(String name, @Nullable Object value) {
          if (name.equals(wanted)) {
            caught = value;
          }
        }

        @Override
        public void put(String name, boolean value) {}

        @Override
        public void put(String name, byte value) {}

        @Override
        public void put(String name, char value) {}

        @Override
        public void put(String name, short value) {}

        @Override
        public void put(String name, int value) {}

        @Override
        public void put(String name, long value) {}

        @Override
        public void put(String name, float value) {}

        @Override
        public void put(String name, double value) {}

        @Override
        @SuppressWarnings("deprecation") // It is abstract, and nothing calls it.
        public void write(ObjectOutput out) {}
      };
    }
  }
}
