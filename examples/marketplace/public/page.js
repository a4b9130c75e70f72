import { get, post } from './api.js'
import { connect, unwatch, watch } from './live.js'

const SHOWN = 30

const $ = (selector, parent = document) => parent.querySelector(selector)
const copyOf = (template) => $(template).content.firstElementChild.cloneNode(true)
const price = (cents) => (cents ? `€${(cents / 100).toFixed(2)}` : '')
const reconnect = () => connect((text) => ($('#connection').textContent = text))

/** Makes an event listener that shows why its action failed. */
const action = (run) => (event) => {
  event?.preventDefault()
  $('#problem').textContent = ''
  run().catch(({ message }) => ($('#problem').textContent = message))
}

const [, tenant = 'acme', login = 'ada'] = /(?:^|; )user=([^.;]+)\.([^;]+)/.exec(document.cookie) ?? []
const signIn = (...parts) => (document.cookie = `user=${parts.join('.')}; path=/; samesite=strict`)

function productRow({ sku }) {
  const row = copyOf('#product')
  const input = $('input', row)
  input.name = sku
  input.oninput = action(() => post('cart/me/setQuantity', { sku, quantity: Number(input.value) }))
  $('.restock', row).hidden = login !== 'manager'
  watch(`product/${sku}`, ({ name, cents, available, soldToday }) => {
    $('.name', row).textContent = name
    $('.price', row).textContent = price(cents)
    $('.stock', row).textContent = `${available} left, ${soldToday} sold today`
    $('.restock', row).onclick = action(() => post(`product/${sku}/restock`, { name, cents, quantity: 5 }))
  })
  return row
}

/** A manager's list also has the orders of others, which only those customers can watch and pay. */
function orderRow(listed) {
  const row = copyOf('#order')
  const path = `order/${listed.number}`
  const isOwn = listed.login === login
  function show({ status, cents, reason, mayBeRefunded }) {
    $('.price', row).textContent = price(cents)
    $('.status', row).textContent = reason ? `${status} (${reason})` : status === 'none' ? 'placing' : status
    for (const button of row.querySelectorAll('button')) button.hidden = !isOwn || status !== 'reserved'
    // A row of the list lacks `mayBeRefunded`, so a cancelled order is watched until its view has come.
    if (status === 'paid' || status === 'refunded' || mayBeRefunded === false) unwatch(path)
  }
  $('.buyer', row).textContent =
    `${listed.number} · ${isOwn ? 'yours' : `${listed.email ?? listed.login}, as of the page load`}`
  for (const button of row.querySelectorAll('button'))
    button.onclick = action(() => post(`${path}/pay`, { cardToken: button.value }))
  if (isOwn) watch(path, show)
  show(listed)
  return row
}

function showCart({ items }) {
  for (const input of document.querySelectorAll('#products input'))
    if (items.length === 0 || input !== document.activeElement)
      input.value = items.find(({ sku }) => sku === input.name)?.quantity ?? 0
  $('#check-out').disabled = items.length === 0
}

function showCustomer({ email, request }) {
  const refusal = request?.status === 'taken' ? `${request.email} is taken. ` : ''
  const text = request?.status === 'pending' ? 'Checking…' : refusal + (email ? `Yours is ${email}.` : '')
  $('#email output').textContent = text
}

async function checkOut() {
  const { value } = await post('cart/me/checkOut')
  $('#orders').prepend(orderRow({ number: value.number, login, status: 'none' }))
  reconnect()
}

async function start() {
  const [products, orders] = await Promise.all([get('products'), get('orders')])
  watch('cart/me', showCart)
  watch('customer/me', showCustomer)
  $('#products').append(...products.slice(0, SHOWN).map(productRow))
  $('#orders').append(...orders.slice(0, SHOWN).map(orderRow))
  reconnect()
}

const fields = $('#sign-in').elements
fields.tenant.value = tenant
fields.login.value = login
$('#sign-in').onsubmit = action(async () => {
  signIn(fields.tenant.value, fields.login.value)
  location.reload()
})
$('#email').onsubmit = action(() => post('customer/me/requestEmail', { email: $('#email input').value }))
$('#check-out').onclick = action(checkOut)
signIn(tenant, login)
action(start)()
