import { httpChannel } from '@wow/channel-http'
import { memoryNetwork } from '@wow/channel-memory'
import { clusterChannelContract } from '@wow/testkit/contracts'

clusterChannelContract('memoryNetwork', () => {
  const network = memoryNetwork()
  return ({ places, answerGraceMs }) => network.channel({ streams: places, answerGraceMs })
})

clusterChannelContract('httpChannel, pipelined', () => {
  return ({ places, answerGraceMs }) => httpChannel({ pipelineDepth: places, answerGraceMs })
})

clusterChannelContract('httpChannel, one POST each', () => {
  return ({ places, answerGraceMs }) => httpChannel({ pipelineDepth: 0, streams: places, answerGraceMs })
})
