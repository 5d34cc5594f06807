import type { ResourceMapping } from '../model/mapping.js';

export const AWS_MAPPINGS: ResourceMapping[] = [
  {
    type: 'aws.ec2.volume',
    from: ['aws_ebs_volume', 'AWS::EC2::Volume'],
    fields: { encrypted: ['encrypted', 'Encrypted', false] },
  },
];
