import { expose, exposeQuery, httpApi, type HttpApi } from '@wow/http-api'
import type { Caller } from '@wow/kernel'
import { z } from 'zod'
import { customer } from '../accounts/customer.ts'
import { product } from '../catalog/product.ts'
import { cart } from '../checkout/cart.ts'
import { order } from '../checkout/order.ts'
import type { Database } from '../lists/database.ts'
import { authorize } from './authorize.ts'

/** All that is public. The other commands, such as `recordCharge`, are only for the reactions. */
export function marketplaceApi(node: Caller, database: Database): HttpApi {
  return httpApi(node, {
    info: { title: 'Marketplace', version: '1' },
    authorize,
    aggregates: [
      expose(customer, { commands: ['requestEmail'], view: ({ email, request }) => ({ email, request }) }),
      expose(cart, { commands: ['setQuantity', 'checkOut'], view: ({ items }) => ({ items }) }),
      expose(order, {
        commands: ['pay'],
        view: ({ status, cents, reason, mayBeRefunded }) => ({ status, cents, reason, mayBeRefunded }),
      }),
      expose(product, {
        commands: ['restock'],
        view: ({ name, cents, available, soldToday }) => ({ name, cents, available, soldToday }),
        // So the manager finds a new product in the list at once.
        waitFor: [database.lists],
      }),
    ],
    queries: [
      exposeQuery('orders', {
        params: z.object({ before: z.string().optional() }),
        run: ({ before }, { meta }) => database.listOrders({ tenant: meta.tenant!, login: meta.login, before }),
      }),
      exposeQuery('products', {
        params: z.object({ after: z.string().default('') }),
        run: ({ after }, { meta }) => database.listProducts({ tenant: meta.tenant!, after }),
      }),
    ],
  })
}
