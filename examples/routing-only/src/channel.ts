// How the nodes reach each other. The README has the line that swaps HTTP for a network in memory.
export { httpChannel as newChannel } from '@wow/channel-http'
