package kt.jdk

import java.util.concurrent.locks.ReentrantLock
import kotlin.concurrent.withLock

object Pair {
  private val a = Any()
  private val b = ReentrantLock()
  private var n = 0

  fun ab() = synchronized(a) { b.withLock { n++ } } // <- deadlock
  fun ba() = b.withLock { synchronized(a) { n++ } }
}
