package dev.interlock.internal.point;

import dev.interlock.internal.Text;
import dev.interlock.point.FailpointException;
import java.lang.StackWalker.StackFrame;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A failpoint that woven code reaches. Its site has no code of its own to turn text into a result
 * or an exception, so that is done here.
 *
 * <p>Like every injected point it is a function of the instance, and of the name of the type that
 * the site can return, if any. It gives null to carry on, or else an array of the one result.
 */
public final class InjectedFailpoint
    implements BiFunction<@Nullable Object, @Nullable String, Object @Nullable []> {
  private final InjectionTarget target;
  private final FailSite site;

  /** Creates the failpoint at a target. */
  public InjectedFailpoint(InjectionTarget target) {
    this.target = target;
    this.site = Registry.FAILPOINTS.declare(target.pointName());
  }

  /** Configures it for the whole process, whether or not points are on. */
  public void configure(String actions) {
    site.install(ChainParser.parse(actions), null);
  }

  @Override
  public Object @Nullable [] apply(@Nullable Object instance, @Nullable String resultType) {
    Action returned;
    try {
      returned = site.hit(true);
    } catch (FailpointException panic) {
      throw InjectedFailpoint.<RuntimeException>unchecked(exceptionFor(panic));
    }
    if (returned == null) {
      return null;
    }
    if (resultType == null) {
      throw cannotReturn("only a method's @entry or @exit can, or an @after-call whose result is"
          + " a primitive or a type of the JDK");
    }
    try {
      return new Object[] {result(resultType, returned.text())};
    } catch (IllegalArgumentException notAValue) {
      throw cannotReturn(
          Text.quoted(String.valueOf(returned.text())) + " is not a value of type " + resultType);
    }
  }

  private IllegalStateException cannotReturn(String reason) {
    return new IllegalStateException(
        "The failpoint at " + Text.quoted(target.toString()) + " cannot return: " + reason + ".");
  }

  /** A bare {@code return} gives zero, false or null. */
  private static @Nullable Object result(String type, @Nullable String text) {
    if (text == null && !isPrimitive(type)) {
      return null;
    }
    String number = text == null ? "0" : text;
    return switch (type) {
      case "boolean", "java.lang.Boolean" -> text != null && truth(text);
      case "char", "java.lang.Character" -> text == null ? '\0' : character(text);
      case "byte", "java.lang.Byte" -> Byte.valueOf(number);
      case "short", "java.lang.Short" -> Short.valueOf(number);
      case "int", "java.lang.Integer" -> Integer.valueOf(number);
      case "long", "java.lang.Long" -> Long.valueOf(number);
      case "float", "java.lang.Float" -> Float.valueOf(number);
      case "double", "java.lang.Double" -> Double.valueOf(number);
      case "java.lang.String", "java.lang.CharSequence", "java.lang.Object" -> text;
      default -> throw new IllegalArgumentException(type);
    };
  }

  private static boolean isPrimitive(String type) {
    return type.matches("boolean|char|byte|short|int|long|float|double");
  }

  private static boolean truth(String text) {
    if (!text.equals("true") && !text.equals("false")) {
      throw new IllegalArgumentException(text);
    }
    return Boolean.parseBoolean(text);
  }

  private static char character(String text) {
    if (text.length() != 1) {
      throw new IllegalArgumentException(text);
    }
    return text.charAt(0);
  }

  /** Reads the text of a panic as a throwable prints itself: {@code a.b.Failure: message}. */
  private Throwable exceptionFor(FailpointException panic) {
    String[] parts = String.valueOf(panic.getMessage()).split(":", 2);
    Class<?> type;
    try {
      type = Class.forName(parts[0], false, loaderOfTarget());
    } catch (ClassNotFoundException | LinkageError justText) {
      return panic;
    }
    try {
      Class<? extends Throwable> failure = type.asSubclass(Throwable.class);
      return parts.length == 1
          ? failure.getConstructor().newInstance()
          : failure.getConstructor(String.class).newInstance(parts[1].strip());
    } catch (ReflectiveOperationException | ClassCastException unmakeable) {
      panic.initCause(unmakeable);
      return panic;
    }
  }

  private @Nullable ClassLoader loaderOfTarget() {
    Optional<StackFrame> frame = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames -> frames
            .filter(each -> each.getClassName().equals(target.className()))
            .findFirst());
    return frame.map(found -> found.getDeclaringClass().getClassLoader()).orElse(null);
  }

  @SuppressWarnings("unchecked") // The JVM lets any method throw anything.
  private static <X extends Throwable> RuntimeException unchecked(Throwable failure) throws X {
    throw (X) failure;
  }
}
