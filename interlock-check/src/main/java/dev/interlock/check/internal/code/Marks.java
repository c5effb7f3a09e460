package dev.interlock.check.internal.code;

import dev.interlock.annotation.OnEventLoop;
import dev.interlock.annotation.SuppressInterlock;
import dev.interlock.finding.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;

/**
 * What the annotations of a class, a field or a method say.
 *
 * @param suppressed a {@link #bit} for each kind that is suppressed with a reason
 * @param unexplained whether it has a suppression with a blank reason
 */
public record Marks(boolean onEventLoop, int suppressed, boolean unexplained) {
  public static final Marks NONE = new Marks(false, 0, false);

  private static final String ON_EVENT_LOOP = Type.getDescriptor(OnEventLoop.class);
  private static final String SUPPRESS = Type.getDescriptor(SuppressInterlock.class);

  @SuppressWarnings("EnumOrdinal") // The bits are never stored.
  public static int bit(Kind kind) {
    return 1 << kind.ordinal();
  }

  static Marks of(@Nullable List<AnnotationNode> annotations) {
    if (annotations == null) {
      return NONE;
    }
    boolean onEventLoop = false;
    int kinds = 0;
    boolean explained = true;
    for (AnnotationNode annotation : annotations) {
      onEventLoop |= annotation.desc.equals(ON_EVENT_LOOP);
      if (annotation.desc.equals(SUPPRESS)) {
        explained = element(annotation, "reason") instanceof String reason && !reason.isBlank();
        if (explained && element(annotation, "value") instanceof List<?> constants) {
          kinds = bits(constants);
        }
      }
    }
    return new Marks(onEventLoop, kinds, !explained);
  }

  private static int bits(List<?> constants) {
    int bits = 0;
    for (Kind kind : Kind.values()) {
      for (Object constant : constants) {
        if (constant instanceof String[] typeAndName && typeAndName[1].equals(kind.name())) {
          bits |= bit(kind);
        }
      }
    }
    return bits;
  }

  private static @Nullable Object element(AnnotationNode annotation, String name) {
    List<Object> pairs = annotation.values == null ? List.of() : annotation.values;
    for (int i = 0; i < pairs.size(); i += 2) {
      if (pairs.get(i).equals(name)) {
        return pairs.get(i + 1);
      }
    }
    return null;
  }
}
