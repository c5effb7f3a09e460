/** The bridge: the one class of the agent that the boot class loader defines. */
@NullMarked
package java.interlock;

import org.jspecify.annotations.NullMarked;
