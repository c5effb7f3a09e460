/** The locking rules, checked on bytecode. */
module dev.interlock.check {
  requires transitive dev.interlock.diagnosis;
  requires com.fasterxml.jackson.jr.ob;
  requires org.objectweb.asm.commons;
  requires org.objectweb.asm.tree.analysis;
  requires static org.jspecify;

  exports dev.interlock.check;
}
