package kt

import dev.interlock.lock.LockOrder
import dev.interlock.point.YieldPoint
import java.util.concurrent.CompletableFuture

class Store {
  companion object {
    val ORDER: LockOrder = LockOrder.of("control > conn")
    val POINT: YieldPoint = YieldPoint.of("kt::store::after_write")
  }

  private val control = ORDER.mutex("control", mutableListOf<String>())
  private val conn = ORDER.mutex("conn", mutableListOf<String>())

  private fun size() = conn.with { it.size }
  private fun underConn(task: () -> Unit) = conn.lock().use { task() }
  private inline fun controlled() = control.with { it.size }
  private suspend fun pause() {}

  fun inOrder() = control.lock().use { outer -> conn.lock().use { it.get().addAll(outer.get()) } }
  fun backwards() = conn.lock().use { control.with { it.size } } // <- order-violation
  fun throughAFunction() = underConn { control.with { it.size } } // <- order-violation
  fun again() = conn.lock().use { size() } // <- reentry
  fun waits(future: CompletableFuture<String>) = conn.with { it.add(future.join()) } // <- held-across-async
  fun atAPoint() = conn.lock().use { POINT.block() } // <- held-across-async
  suspend fun suspends() = conn.lock().use { pause(); it.get().size } // <- held-across-async
  fun throughAnInlineFunction() = conn.lock().use { controlled() } // <- order-violation
  fun leaks() = conn.lock().get().size // <- guard-scope
  fun escapes(): List<String> = conn.lock().use { it.get() } // <- guard-scope
}
