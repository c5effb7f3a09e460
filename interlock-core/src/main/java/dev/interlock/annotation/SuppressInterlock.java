package dev.interlock.annotation;

import dev.interlock.finding.Kind;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Hides the checker's findings whose call chain passes through the annotated code, including its
 * lambdas and nested classes. It changes nothing at run time.
 *
 * <pre>{@code
 * @SuppressInterlock(value = Kind.HELD_ACROSS_ASYNC, reason = "runs before any other thread starts")
 * void load() { ... }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR, ElementType.FIELD, ElementType.TYPE})
public @interface SuppressInterlock {
  /** The kinds of finding to hide. */
  Kind[] value();

  /** Why the code is right. With a blank reason, nothing is hidden. */
  String reason();
}
