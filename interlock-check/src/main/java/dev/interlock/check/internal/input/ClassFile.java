package dev.interlock.check.internal.input;

import java.io.IOException;

/**
 * A class file that has been found but not read.
 *
 * @param where its path, worded for a person
 * @param role why it is read
 * @param release the Java release that a multi-release jar keeps it for, or zero
 * @param content reads it, as often as needed
 */
public record ClassFile(String where, Role role, int release, Content content) {
  /** Why a class is read. Of two classes with one name, the earlier role stands for it. */
  public enum Role {
    /** The rules are applied to it. */
    CHECKED,
    /** Only the names that it arms are checked. */
    TEST,
    /** Calls are followed into it. */
    LIBRARY,
    /** Only its supertypes and the names of its methods are used, as for the JDK. */
    OPAQUE
  }

  /** The bytes of a file. */
  public interface Content {
    byte[] read() throws IOException;
  }
}
