package dev.interlock.check.internal.code;

/** A field or a method as an instruction names it; the owner is an internal name. */
public record Member(String owner, String name, String descriptor) {
  /** Stands for the member of a step that names none, such as a return. */
  public static final Member NONE = new Member("", "", "");

  public boolean is(String wantedOwner, String wantedName) {
    return name.equals(wantedName) && owner.equals(wantedOwner);
  }

  /** Returns the internal name of a field's or a result's class; empty for any other type. */
  public String type() {
    int start = descriptor.indexOf(')') + 1;
    return descriptor.startsWith("L", start)
        ? descriptor.substring(start + 1, descriptor.length() - 1)
        : "";
  }

  /** Returns the class's name without its package, and the member's. */
  public String label() {
    return simpleName(owner) + "." + name;
  }

  /** Returns an internal name without its package. */
  public static String simpleName(String internalName) {
    return internalName.substring(internalName.lastIndexOf('/') + 1);
  }

  // The generated equals and hashCode of a record are slow until the JIT has compiled them.
  @Override
  public boolean equals(Object other) {
    return other instanceof Member member
        && is(member.owner, member.name)
        && descriptor.equals(member.descriptor);
  }

  @Override
  public int hashCode() {
    return 31 * (31 * owner.hashCode() + name.hashCode()) + descriptor.hashCode();
  }
}
