package dev.interlock.examples.faults.inverted;

import dev.interlock.examples.store.Database;
import dev.interlock.examples.store.Note;
import dev.interlock.examples.store.Store;

/** Has a helper that locks {@code conn}, which its caller holds. */
public final class HelperTakesConn extends Store {
  public HelperTakesConn(Database database) {
    super(database);
  }

  @Override
  protected boolean hasParent(Database database, Note note) {
    return conn.with(lockedAgain -> super.hasParent(lockedAgain, note));
  }
}
